package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// A camera stores a JPEG unrotated however it was held, and says in an EXIF tag how to turn
// it. Orientation 1 is upright, and 2 to 8 are the other turns and mirror images.
const upright, lastOrientation = 1, 8

// IsTurned reports whether data is a JPEG that [Decode] turns or mirrors, as its EXIF tag asks.
func IsTurned(data []byte) bool {
	orientation, _ := findOrientation(data)
	return orientation != upright
}

// AsStored returns a picture file that [Decode] does not turn. It leaves data as it is.
func AsStored(data []byte) []byte {
	orientation, offset := findOrientation(data)
	if orientation == upright {
		return data
	}
	data = slices.Clone(data)
	data[offset] = upright
	return data
}

// findOrientation returns a JPEG's orientation, and the offset of the byte that holds it.
func findOrientation(data []byte) (orientation, offset int) {
	const exifMarker, scanMarker, exifHeader = 0xe1, 0xda, "Exif\x00\x00"
	if !bytes.HasPrefix(data, []byte(jpegMagic)) {
		return upright, 0
	}
	// A segment is 0xff, a marker, and a length that counts its own two bytes.
	for at := 2; at+4 <= len(data) && data[at] == 0xff && data[at+1] != scanMarker; {
		end := min(at+2+max(int(binary.BigEndian.Uint16(data[at+2:])), 2), len(data))
		if tiff, ok := bytes.CutPrefix(data[at+4:end], []byte(exifHeader)); ok && data[at+1] == exifMarker {
			if i, ok := orientationByte(tiff); ok && tiff[i] > upright && tiff[i] <= lastOrientation {
				return int(tiff[i]), end - len(tiff) + i
			}
			break
		}
		at = end
	}
	return upright, 0
}

// orientationByte finds the low byte of the orientation in EXIF data, which is laid out as a TIFF file.
func orientationByte(tiff []byte) (offset int, ok bool) {
	const headerBytes, entryBytes, valueOffset, orientationTag = 8, 12, 8, 0x0112
	if len(tiff) < headerBytes {
		return 0, false
	}
	order, lowByte := binary.ByteOrder(binary.LittleEndian), 0
	if tiff[0] == 'M' {
		order, lowByte = binary.BigEndian, 1
	}
	directory := int(order.Uint32(tiff[4:]))
	if directory+2 > len(tiff) {
		return 0, false
	}
	for i := range int(order.Uint16(tiff[directory:])) {
		if entry := directory + 2 + i*entryBytes; entry+entryBytes <= len(tiff) && order.Uint16(tiff[entry:]) == orientationTag {
			return entry + valueOffset + lowByte, true
		}
	}
	return 0, false
}

// turn returns a stored image the right way up.
func turn(stored *image.NRGBA, orientation int) *image.NRGBA {
	if orientation == upright {
		return stored
	}
	how := [...]struct{ transpose, flipX, flipY bool }{
		2: {flipX: true}, 3: {flipX: true, flipY: true}, 4: {flipY: true},
		5: {transpose: true}, 6: {transpose: true, flipY: true}, 7: {true, true, true}, 8: {transpose: true, flipX: true},
	}[orientation]
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	bounds := stored.Rect
	if how.transpose {
		bounds = image.Rect(0, 0, height, width)
	}
	return fill(bounds, func(x, y int) color.NRGBA {
		if how.transpose {
			x, y = y, x
		}
		if how.flipX {
			x = width - 1 - x
		}
		if how.flipY {
			y = height - 1 - y
		}
		return stored.NRGBAAt(x, y)
	})
}
