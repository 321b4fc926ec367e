package hdr

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func file(size string, body ...byte) []byte {
	return append(fmt.Appendf(nil, "#?RGBE\n# a comment\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=1\n\n%s\n", size), body...)
}

func reds(img *Image) (values []float32) {
	for i := range img.Texels {
		values = append(values, img.At(i%img.Width, i/img.Width).X())
	}
	return values
}

// A mantissa of 128 with an exponent of 129 is 1.
var corners = []byte{128, 0, 0, 129, 128, 0, 0, 130, 192, 0, 0, 130, 0, 0, 0, 0}

var samples = map[string]struct {
	data []byte
	want []float32
}{
	"flat":          {file("-Y 2 +X 2", corners...), []float32{1, 2, 3, 0}},
	"bottom up":     {file("+Y 2 +X 2", corners...), []float32{3, 0, 1, 2}},
	"right to left": {file("-Y 2 -X 2", corners...), []float32{2, 1, 0, 3}},
	"old runs":      {file("-Y 1 +X 4", 128, 0, 0, 128, 1, 1, 1, 3), []float32{0.5, 0.5, 0.5, 0.5}},
	"runs":          {file("-Y 1 +X 8", 2, 2, 0, 8, 128+6, 128, 2, 64, 32, 128+8, 0, 128+8, 0, 128+8, 129), []float32{1, 1, 1, 1, 1, 1, 0.5, 0.25}},
	"an infinity":   {file("-Y 1 +X 2", 255, 255, 255, 255, 128, 0, 0, 128), []float32{0, 0.5}},
	"a bright sun":  {file("-Y 1 +X 2", 128, 0, 0, 129+20, 128, 0, 0, 129-4), []float32{1 << 20, 1.0 / 16}},
}

func TestFilesWrittenByHand(t *testing.T) {
	for name, sample := range samples {
		img, err := Decode(name, sample.data)
		require.NoError(t, err)
		assert.Equal(t, sample.want, reds(img), name)
	}
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	for want, data := range map[string][]byte{
		"not a Radiance":   []byte("\x89PNG"),
		"save it as RGBE":  []byte("#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd"),
		"its size is":      file("+X 2 -Y 2", corners...),
		"a side must be":   file("-Y 0 +X 2"),
		"cut short":        file("-Y 30000 +X 30000", corners...),
		"row 3: the file":  file("-Y 3 +X 2", corners...),
		"the header says":  file("-Y 1 +X 8", 2, 2, 0, 9),
		"run does not fit": file("-Y 1 +X 8", 2, 2, 0, 8, 128+9, 1),
	} {
		_, err := Decode("sky.hdr", data)
		assert.ErrorContains(t, err, "sky.hdr: ")
		assert.ErrorContains(t, err, want)
	}
}

func TestWhatIsEncodedComesBack(t *testing.T) {
	colorAt := func(x, y int) mgl32.Vec3 { return mgl32.Vec3{float32(x%200 + 1), float32(y), 0.5}.Mul(0.01) }
	for _, width := range []int{3, 300} {
		img, err := Decode("", Encode(width, 4, colorAt))
		require.NoError(t, err)
		for i := range width * 4 {
			want := colorAt(i%width, i/width)
			require.Less(t, img.At(i%width, i/width).Sub(want).Len(), want.Len()/100)
		}
	}
}

func TestALargePictureIsShrunk(t *testing.T) {
	img, err := Decode("", Encode(2*keptWidth, 2, func(x, y int) mgl32.Vec3 { return mgl32.Vec3{float32(8 * (x % 2) * y), 0, 0} }))
	require.NoError(t, err)
	assert.Equal(t, []int{keptWidth, 1}, []int{img.Width, img.Height})
	assert.Equal(t, mgl32.Vec3{2, 0, 0}, img.At(7, 0))
}

func TestTheAverageIsOverDirections(t *testing.T) {
	// The cap within 60 degrees of the zenith is a third of the picture, and a quarter of the sphere.
	img, err := Decode("", Encode(8, 90, func(_, y int) mgl32.Vec3 { return mgl32.Vec3{float32(1 - min(y/30, 1)), 1, 0} }))
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float32{0.25, 1, 0}, img.Average[:], 0.002)
}

func FuzzDecode(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		img, err := Decode("fuzz.hdr", data)
		if err != nil {
			return
		}
		require.Len(t, img.Texels, img.Width*img.Height)
		require.LessOrEqual(t, len(img.Texels), maxPixelsPerByte*len(data))
		brightness := float64(img.Average[0] + img.Average[1] + img.Average[2])
		require.False(t, math.IsNaN(brightness) || math.IsInf(brightness, 0))
	})
}
