package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// withOrientation puts an EXIF segment with two tags at the start of a JPEG.
func withOrientation(jpeg []byte, order binary.ByteOrder, orientation uint16) []byte {
	tiff := []byte("II")
	if order == binary.BigEndian {
		tiff = []byte("MM")
	}
	for _, field := range []any{uint16(42), uint32(8), uint16(2), [6]uint16{0x0100}, [2]uint16{0x0112, 3}, uint32(1), [4]uint16{orientation}} {
		tiff, _ = binary.Append(tiff, order, field)
	}
	return slices.Concat(jpeg[:2], []byte{0xff, 0xe1, 0, byte(8 + len(tiff))}, []byte("Exif\x00\x00"), tiff, jpeg[2:])
}

func TestEXIFOrientation(t *testing.T) {
	stored := &image.Gray{Pix: []uint8{0, 40, 80, 120, 160, 200}, Stride: 3, Rect: image.Rect(0, 0, 3, 2)}
	rows := func(data []byte) (letters string) { // The stored rows are "abc" and "def".
		img, err := Decode("a.jpg", data)
		require.NoError(t, err)
		for y := range img.Rect.Dy() {
			for x := range img.Rect.Dx() {
				letters += string('a' + (img.NRGBAAt(x, y).R+20)/40)
			}
			letters += " "
		}
		return letters
	}
	for orientation, want := range []string{
		"abc def ", "abc def ", "cba fed ", "fed cba ", "def abc ", "ad be cf ", "da eb fc ", "fc eb da ", "cf be ad ", "abc def ",
	} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			data := withOrientation(asJPEG(t, stored), order, uint16(orientation))
			assert.Equal(t, "abc def ", rows(AsStored(data)), orientation)
			assert.Equal(t, want, rows(data), orientation)
			assert.Equal(t, want != "abc def ", IsTurned(data), orientation)
			for length := range 50 {
				assert.NotPanics(t, func() { IsTurned(data[:length:length]) })
			}
		}
	}
}

func TestOnlyCriticalChunksNeedTheirChecksum(t *testing.T) {
	green := color.NRGBA{G: 200, A: 255}
	whole := asPNG(t, painted(image.NewNRGBA(size), green))
	for _, before := range []string{"IDAT", "IEND"} {
		at := bytes.Index(whole, []byte(before)) - 4
		data := slices.Concat(whole[:at], []byte("\x00\x00\x00\x02iCCPxyBAD!"), whole[at:])
		img, err := Decode("a.png", data)
		require.NoError(t, err)
		assertTexels(t, green, img, 0)
		assert.Contains(t, string(data), "BAD!", "The caller's bytes stay as they were.")

		whole[at-1]++
		_, err = Decode("a.png", whole)
		assert.ErrorContains(t, err, "checksum")
		whole[at-1]--
	}
}
