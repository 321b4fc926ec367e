package hdr

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// maxSide is the widest row that the format can compress.
	maxSide = 32767
	// A larger picture than this is shrunk as it is read, so that it takes at most 32 MiB.
	keptWidth, keptHeight = 4096, 2048
	// maxPixelsPerByte is twice what run-length encoding can reach. It keeps the time in proportion to the file's size.
	maxPixelsPerByte = 32
	// maxExponent stands for 2^40, far above the sun. A brighter pixel is an infinity that a program has saved.
	// It is read as black, because a scale that made room for it would round all the other pixels to zero.
	maxExponent = 128 + 40
)

var errCutShort = errors.New("the file is cut short")

// rgbe is a pixel of the file: three mantissas, and their exponent.
type rgbe [4]byte

func (p rgbe) color() mgl32.Vec3 {
	if p[3] < 16 || p[3] > maxExponent { // Zero stands for black, and the next few are too small for a float32.
		return mgl32.Vec3{}
	}
	return mgl32.Vec3{float32(p[0]), float32(p[1]), float32(p[2])}.Mul(powerOfTwo(int(p[3]) - 128 - 8))
}

func toRGBE(color mgl32.Vec3) rgbe {
	peak := max(color[0], color[1], color[2])
	if peak < 1e-30 {
		return rgbe{}
	}
	_, exponent := math.Frexp(float64(peak))
	p, scale := rgbe{3: byte(exponent + 128)}, powerOfTwo(8-exponent)
	for i, channel := range color {
		p[i] = byte(min(max(channel, 0)*scale+0.5, 255))
	}
	return p
}

// Decode reads a Radiance file. The path is for messages. Like Blender, it takes
// the stored numbers as they are, whatever exposure or primaries the header names.
func Decode(path string, data []byte) (*Image, error) {
	img, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}

func decode(data []byte) (*Image, error) {
	h, data, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	factor := max((h.width+keptWidth-1)/keptWidth, (h.height+keptHeight-1)/keptHeight)
	img := &Image{Width: (h.width + factor - 1) / factor, Height: (h.height + factor - 1) / factor, Scale: 1}

	// The scale depends on the brightest pixel, so the pixels wait in the file's own format.
	pixels, peak := make([]rgbe, 0, img.Width*img.Height), float32(0)
	row, sums := make([]rgbe, h.width), make([]mgl32.Vec4, img.Width)
	for y := range h.height {
		if data, err = readRow(data, row); err != nil {
			return nil, fmt.Errorf("row %d: %w", y+1, err)
		}
		if h.rightToLeft {
			slices.Reverse(row)
		}
		for x, pixel := range row {
			sums[x/factor] = sums[x/factor].Add(pixel.color().Vec4(1))
		}
		if (y+1)%factor == 0 || y+1 == h.height {
			for _, sum := range sums {
				color := sum.Vec3().Mul(1 / sum.W())
				pixels, peak = append(pixels, toRGBE(color)), max(peak, color[0], color[1], color[2])
			}
			clear(sums)
		}
	}
	img.fill(pixels, peak, h.bottomUp)
	return img, nil
}

// fill sets the scale, the texels and the average.
func (img *Image) fill(pixels []rgbe, peak float32, bottomUp bool) {
	for peak/img.Scale > maxTexel {
		img.Scale *= 2
	}
	img.Texels = make([]uint32, len(pixels))
	for y := range img.Height {
		from := y
		if bottomUp {
			from = img.Height - 1 - y
		}
		for x, pixel := range pixels[from*img.Width:][:img.Width] {
			img.Texels[y*img.Width+x] = pack(pixel.color().Mul(1 / img.Scale))
		}
	}
	plain := img.average(math.MaxFloat32)
	img.Average = img.average(4 * max(plain[0], plain[1], plain[2]))
}

type header struct {
	width, height         int
	bottomUp, rightToLeft bool
}

// readHeader reads the lines up to an empty one, and then the line that gives the size. It returns the rest of the data.
func readHeader(data []byte) (h header, rest []byte, err error) {
	if !bytes.HasPrefix(data, []byte("#?")) {
		return h, nil, errors.New("this is not a Radiance picture")
	}
	nextLine := func() string {
		line, after, _ := bytes.Cut(data, []byte("\n"))
		data = after
		return string(bytes.TrimSpace(line))
	}
	for line := nextLine(); line != ""; line = nextLine() {
		if format, ok := strings.CutPrefix(line, "FORMAT="); ok && format != "32-bit_rle_rgbe" {
			return h, nil, fmt.Errorf("its format is %.40q; save it as RGBE", format)
		}
	}
	var down, across string
	size := nextLine()
	if _, err := fmt.Sscanf(size, "%s %d %s %d", &down, &h.height, &across, &h.width); err != nil || down != "-Y" && down != "+Y" || across != "+X" && across != "-X" {
		return h, nil, fmt.Errorf("its size is given as %.40q, where something like \"-Y 512 +X 1024\" is needed", size)
	}
	if min(h.width, h.height) < 1 || max(h.width, h.height) > maxSide {
		return h, nil, fmt.Errorf("it is %dx%d, and a side must be from 1 to %d", h.width, h.height, maxSide)
	}
	if h.width*h.height/maxPixelsPerByte > len(data) {
		return h, nil, errCutShort
	}
	h.bottomUp, h.rightToLeft = down == "+Y", across == "-X"
	return h, data, nil
}

// readRow fills a row, and returns the rest of the data. A compressed row starts with 2, 2 and its width.
func readRow(data []byte, row []rgbe) (rest []byte, err error) {
	if len(data) < 4 || len(row) < 8 || data[0] != 2 || data[1] != 2 || data[2] >= 128 {
		return readFlatRow(data, row)
	}
	if width := int(data[2])<<8 | int(data[3]); width != len(row) {
		return nil, fmt.Errorf("it has %d pixels, and the header says %d", width, len(row))
	}
	data = data[4:]
	for channel := range len(rgbe{}) {
		if data, err = readChannel(data, row, channel); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// readChannel reads runs. A count above 128 repeats the next byte, and any other is followed by that many bytes.
func readChannel(data []byte, row []rgbe, channel int) (rest []byte, err error) {
	for len(row) > 0 {
		if len(data) == 0 {
			return nil, errCutShort
		}
		count, stored := int(data[0]), int(data[0])
		if count > 128 {
			count, stored = count-128, 1
		}
		if count == 0 || count > len(row) {
			return nil, errors.New("a run does not fit in the row")
		}
		if len(data) <= stored {
			return nil, errCutShort
		}
		for i := range count {
			row[i][channel] = data[1+min(i, stored-1)]
		}
		row, data = row[count:], data[1+stored:]
	}
	return data, nil
}

// readFlatRow reads whole pixels. In the oldest files, the pixel 1, 1, 1, n repeats the one before, and several give n's digits in base 256.
func readFlatRow(data []byte, row []rgbe) (rest []byte, err error) {
	for x, shift := 0, 0; x < len(row); data = data[4:] {
		if len(data) < 4 {
			return nil, errCutShort
		}
		pixel, count := rgbe(data), 1
		if x > 0 && pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1 {
			pixel, count, shift = row[x-1], int(pixel[3])<<shift, min(shift+8, 16)
		} else {
			shift = 0
		}
		if count > len(row)-x {
			return nil, errors.New("a run does not fit in the row")
		}
		for range count {
			row[x] = pixel
			x++
		}
	}
	return data, nil
}
