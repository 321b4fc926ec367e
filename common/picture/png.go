package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// mendChecksums returns a PNG whose ancillary chunks all have the right checksum. Tools that
// edit a colour profile or a comment often leave a wrong one, for which Go refuses the whole picture.
func mendChecksums(data []byte) []byte {
	const lengthBytes, typeBytes, sumBytes, ancillaryBit = 4, 4, 4, 0x20
	if !bytes.HasPrefix(data, []byte(pngMagic)) {
		return data
	}
	copied := false
	for at := len(pngMagic); at+lengthBytes <= len(data); {
		start := at + lengthBytes
		end := start + typeBytes + int(binary.BigEndian.Uint32(data[at:]))
		at = end + sumBytes
		if at > len(data) || data[start]&ancillaryBit == 0 {
			continue
		}
		if sum := crc32.ChecksumIEEE(data[start:end]); sum != binary.BigEndian.Uint32(data[end:]) {
			if !copied {
				data, copied = slices.Clone(data), true
			}
			binary.BigEndian.PutUint32(data[end:], sum)
		}
	}
	return data
}
