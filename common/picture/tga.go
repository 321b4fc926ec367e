package picture

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"io"
)

// tgaHeader starts a Truevision TGA file.
type tgaHeader struct {
	IDLength, HasPalette, Kind uint8
	PaletteFirst, PaletteCount uint16
	PaletteDepth               uint8 // bits
	X, Y, Width, Height        uint16
	Depth, Descriptor          uint8
}

const (
	tgaPaletted, tgaColor, tgaGray = 1, 2, 3 // kinds
	tgaRunLength                   = 8       // added to a kind

	tgaAlphaBits, tgaFromRight, tgaFromTop = 0x0f, 0x10, 0x20 // in the descriptor
)

func readTGAHeader(r io.Reader) (h tgaHeader, err error) {
	if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
		return h, err
	}
	isColor := func(bits uint8) bool { return bits == 15 || bits == 16 || bits == 24 || bits == 32 }
	kind, narrow := h.Kind&^tgaRunLength, h.Depth == 8 || h.Depth == 16
	known := kind == tgaColor && isColor(h.Depth) || kind == tgaGray && narrow ||
		kind == tgaPaletted && narrow && h.HasPalette == 1 && isColor(h.PaletteDepth)
	if !known || h.HasPalette > 1 {
		return h, errors.New("unknown kind of image")
	}
	return h, nil
}

func tgaConfig(r io.Reader) (image.Config, error) {
	h, err := readTGAHeader(r)
	return image.Config{Width: int(h.Width), Height: int(h.Height)}, err
}

func decodeTGA(r io.Reader) (image.Image, error) {
	h, err := readTGAHeader(r)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	texelBytes, entryBytes := (int(h.Depth)+7)/8, (int(h.PaletteDepth)+7)/8
	start := int(h.IDLength) + int(h.HasPalette)*int(h.PaletteCount)*entryBytes
	if start > len(data) {
		return nil, io.ErrUnexpectedEOF
	}
	palette, texels := data[h.IDLength:start], data[start:]
	width, height := int(h.Width), int(h.Height)
	if h.Kind&tgaRunLength != 0 {
		texels = expandRuns(texels, texelBytes, width*height*texelBytes)
	}
	if len(texels) < width*height*texelBytes {
		return nil, io.ErrUnexpectedEOF
	}

	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	visible := false
	for i := range width * height {
		c, ok := h.color(texels[i*texelBytes:][:texelBytes], palette, entryBytes)
		if !ok {
			return nil, errors.New("a texel is outside the palette")
		}
		x, y := i%width, i/width
		if h.Descriptor&tgaFromRight != 0 {
			x = width - 1 - x
		}
		if h.Descriptor&tgaFromTop == 0 {
			y = height - 1 - y
		}
		img.SetNRGBA(x, y, c)
		visible = visible || c.A != 0
	}
	if !visible { // many programs write zeros where they mean no alpha at all
		for i := bytesPerTexel - 1; i < len(img.Pix); i += bytesPerTexel {
			img.Pix[i] = 0xff
		}
	}
	return img, nil
}

// expandRuns undoes run-length coding until it has want bytes or runs out.
func expandRuns(data []byte, texelBytes, want int) []byte {
	const isRun, countBits = 0x80, 0x7f
	var out []byte
	for len(out) < want && len(data) > 0 {
		count, repeats := int(data[0]&countBits)+1, 1
		if data[0]&isRun != 0 {
			count, repeats = 1, count
		}
		end := 1 + count*texelBytes
		if end > len(data) {
			break
		}
		for range repeats {
			out = append(out, data[1:end]...)
		}
		data = data[end:]
	}
	return out
}

// color reports false for a texel that is outside the palette.
func (h *tgaHeader) color(texel, palette []byte, entryBytes int) (color.NRGBA, bool) {
	switch h.Kind &^ tgaRunLength {
	case tgaGray:
		c := color.NRGBA{R: texel[0], G: texel[0], B: texel[0], A: 0xff}
		if len(texel) == 2 {
			c.A = texel[1]
		}
		return c, true
	case tgaPaletted:
		index := int(texel[0]) - int(h.PaletteFirst)
		if len(texel) == 2 {
			index += int(texel[1]) << 8
		}
		if index < 0 || index >= int(h.PaletteCount) {
			return color.NRGBA{}, false
		}
		texel = palette[index*entryBytes:][:entryBytes]
	}
	switch len(texel) {
	case 2: // one bit of alpha, then five each of red, green and blue
		bits := binary.LittleEndian.Uint16(texel)
		channel := func(shift int) uint8 { return uint8((bits >> shift & 31) * 0xff / 31) }
		c := color.NRGBA{R: channel(10), G: channel(5), B: channel(0), A: 0xff}
		if h.Descriptor&tgaAlphaBits != 0 && bits>>15 == 0 {
			c.A = 0
		}
		return c, true
	case 3:
		return color.NRGBA{R: texel[2], G: texel[1], B: texel[0], A: 0xff}, true
	}
	return color.NRGBA{R: texel[2], G: texel[1], B: texel[0], A: texel[3]}, true
}
