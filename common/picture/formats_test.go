package picture

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
)

func tgaFile(t *testing.T, h tgaHeader, body ...byte) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, h)
	require.NoError(t, err)
	return append(data, body...)
}

func TestTGA(t *testing.T) {
	redOverBlue := []byte{255, 0, 0, 255, 0, 0, 255, 255}
	for name, c := range map[string]struct {
		header     tgaHeader
		body, want []byte
	}{
		"from the bottom": {tgaHeader{Kind: tgaColor, Depth: 24, IDLength: 1}, []byte{9, 255, 0, 0, 0, 0, 255}, redOverBlue},
		"from the top":    {tgaHeader{Kind: tgaColor, Depth: 24, Descriptor: tgaFromTop}, []byte{0, 0, 255, 255, 0, 0}, redOverBlue},
		"16 bits":         {tgaHeader{Kind: tgaColor, Depth: 16}, []byte{31, 0, 0, 31 << 2}, redOverBlue},
		"unused alpha":    {tgaHeader{Kind: tgaColor, Depth: 32}, []byte{255, 0, 0, 0, 0, 0, 255, 0}, redOverBlue},
		"a run":           {tgaHeader{Kind: tgaColor + tgaRunLength, Depth: 32}, []byte{0x81, 1, 2, 3, 4}, []byte{3, 2, 1, 4, 3, 2, 1, 4}},
		"grey literals":   {tgaHeader{Kind: tgaGray + tgaRunLength, Depth: 8}, []byte{1, 7, 9}, []byte{9, 9, 9, 255, 7, 7, 7, 255}},
		"paletted": {
			tgaHeader{Kind: tgaPaletted, Depth: 8, HasPalette: 1, PaletteFirst: 5, PaletteCount: 2, PaletteDepth: 24},
			[]byte{0, 0, 255, 255, 0, 0, 6, 5}, redOverBlue,
		},
	} {
		c.header.Width, c.header.Height = 1, 2
		data := tgaFile(t, c.header, c.body...)
		img, err := Decode(name, data)
		require.NoError(t, err)
		assert.Equal(t, c.want, img.Pix, name)
		for length := range data {
			_, err := Decode(name, data[:length:length])
			assert.Error(t, err, name)
		}
	}
}

func TestBMPAndHugeClaims(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, bmp.Encode(&file, Solid(1, 2, 3)))
	img, err := Decode("a", file.Bytes())
	require.NoError(t, err)
	assert.Equal(t, Solid(1, 2, 3), img)

	const sizeAt = 18 // bytes into a BMP
	binary.LittleEndian.PutUint64(file.Bytes()[sizeAt:], 16000<<32|16000)
	for _, data := range [][]byte{
		file.Bytes(),
		tgaFile(t, tgaHeader{Kind: tgaColor + tgaRunLength, Depth: 32, Width: 16000, Height: 16000}),
		[]byte("RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\xff\xff\xff\x0f\x00"),
	} {
		_, err := Decode("a", data)
		assert.ErrorContains(t, err, "bytes cannot hold a 16")
	}
}

// Each file is 4×4 texels of one colour.
func TestWebP(t *testing.T) {
	const lossy = "VlA4IDQAAADQAQCdASoEAAQAAMASJaACdLoB+AADsAD++ajv/27P67P67P+7b/+7C/3YX+7C//c2gAAA"
	for encoded, alpha := range map[string]uint8{
		"UklGRh4AAABXRUJQVlA4TBEAAAAvA8AAAAdQjyJXof+BiOh/AAA=":                     255,
		"UklGRkAAAABXRUJQ" + lossy:                                                 255,
		"UklGRmQAAABXRUJQVlA4WAoAAAAQAAAAAwAAAwAAQUxQSAoAAAABB9C/iAhERP8D" + lossy: 128,
	} {
		data, err := base64.StdEncoding.DecodeString(encoded)
		require.NoError(t, err)
		img, err := Decode("a", data)
		require.NoError(t, err)
		assert.Equal(t, image.Rect(0, 0, 4, 4), img.Rect)
		assert.InDeltaSlice(t, []uint8{200, 30, 10, alpha}, img.Pix[:4], 2)
	}
}
