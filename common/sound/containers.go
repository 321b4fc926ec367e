package sound

// The libraries decode the samples. This file reads what they do not report:
// whether a file is whole, where joined files meet, and what the channels are.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"regexp"
	"strconv"
)

// skipID3 returns what follows any ID3v2 tags, which programs also put before FLAC.
func skipID3(file source) source {
	const headerBytes = 10
	var at int64
	for {
		header := file.peek(at, headerBytes)
		if len(header) < headerBytes || !bytes.HasPrefix(header, []byte("ID3")) {
			return file.slice(at, file.Size())
		}
		at += headerBytes + (int64(header[6])<<21 | int64(header[7])<<14 | int64(header[8])<<7 | int64(header[9]))
	}
}

func (d *decoding) readWAV(file source) error {
	const (
		mp3Tag, extensibleTag = 0x55, 0xfffe
		// A program that writes to a pipe cannot know the length, and puts 0 or about 2 or 4 GB.
		unknownSize = 0x7f000000
	)
	var tag uint16
	var mask uint32
	var longSize uint64 // of the data in an RF64 file
	order := binary.ByteOrder(binary.LittleEndian)
	if file.has(0, "RIFX") {
		order = binary.BigEndian
	}
	for at := int64(12); ; {
		chunk := file.peek(at, 8+24)
		if len(chunk) < 8 {
			return d.readSndfile("WAV", file, layoutOf(mask, flacOrders)) // It copes with more oddities, or says what is wrong.
		}
		id, size, body := string(chunk[:4]), int64(order.Uint32(chunk[4:])), chunk[8:]
		switch {
		case id == "ds64" && len(body) >= 16:
			longSize = order.Uint64(body[8:])
		case id == "fmt " && len(body) >= 24:
			if tag = order.Uint16(body); tag == extensibleTag {
				mask = order.Uint32(body[20:])
			}
		case id == "data":
			rest := file.Size() - at - 8
			d.incomplete = size > rest && size < unknownSize || longSize > uint64(rest)
			if riff := file.peek(4, 4); size == 0 && len(riff) == 4 && int64(order.Uint32(riff))+8 != file.Size() {
				file, size = source{io.NewSectionReader(endless{file, at + 4}, 0, file.Size())}, rest
			}
			if tag == mp3Tag {
				return d.readMP3(file.slice(at+8, at+8+size))
			}
			return d.readSndfile("WAV", file, layoutOf(mask, flacOrders))
		}
		at += 8 + size + size%2
	}
}

// endless reads a WAV file as if the four bytes at sizeAt held the largest size.
type endless struct {
	file   source
	sizeAt int64
}

func (e endless) ReadAt(to []byte, at int64) (int, error) {
	n, err := e.file.ReadAt(to, at)
	for i := max(e.sizeAt-at, 0); i < min(e.sizeAt+4-at, int64(n)); i++ {
		to[i] = 0xff
	}
	return n, err
}

var flacMask = regexp.MustCompile(`(?i)^=0x([0-9a-f]{1,8})`)

// flacLayout heeds the comment in which a FLAC file gives an unusual set of channels, such as 2.1.
func flacLayout(file source) layout {
	const commentBlock, lastBlock = 4, 0x80
	var mask uint64
	for at, more := int64(len("fLaC")), true; more; {
		header := file.peek(at, 4)
		if len(header) < 4 {
			break
		}
		size := int(header[1])<<16 | int(header[2])<<8 | int(header[3])
		if header[0]&^lastBlock == commentBlock {
			_, comment, _ := bytes.Cut(file.peek(at+4, size), []byte("WAVEFORMATEXTENSIBLE_CHANNEL_MASK"))
			if match := flacMask.FindSubmatch(comment); match != nil {
				mask, _ = strconv.ParseUint(string(match[1]), 16, 32)
			}
		}
		at, more = at+4+int64(size), header[0]&lastBlock == 0
	}
	return layoutOf(uint32(mask), flacOrders)
}

// readOgg reads each stream of a chain in turn, since libsndfile stops after the first.
func (d *decoding) readOgg(file source) error {
	const headerBytes, mostSegments, firstPage, lastPage = 27, 255, 2, 4
	var start, open int64 // where the stream starts, and how many streams have begun and not ended
	buffer := make([]byte, headerBytes+mostSegments)
	for at := start; ; {
		page := file.fill(buffer, at)
		if len(page) < headerBytes || !bytes.HasPrefix(page, []byte("OggS")) {
			break
		}
		flags, tableEnd := page[5], headerBytes+int(page[26])
		at += int64(tableEnd)
		for _, size := range page[headerBytes:min(tableEnd, len(page))] {
			at += int64(size)
		}
		if flags&firstPage != 0 {
			open++
		}
		if flags&lastPage != 0 && at <= file.Size() {
			open--
		}
		if open == 0 && at <= file.Size() {
			if err := d.readOggStream(file.slice(start, at)); err != nil {
				return err
			}
			start = at
		}
	}
	if !file.has(start, "OggS") { // Nothing is left, or only a tag.
		return nil
	}
	d.incomplete = true
	return d.readOggStream(file.slice(start, file.Size()))
}

func (d *decoding) readOggStream(stream source) error {
	const firstPacket = 28 // where the codec's name is, after the header of a page with one segment
	if stream.Size() >= firstPacket+8 && !stream.has(firstPacket, "\x01vorbis") && !stream.has(firstPacket, "OpusHead") {
		return errors.New("this Ogg file starts with neither Vorbis nor Opus, but with something such as FLAC, Speex, video or a Skeleton index")
	}
	return d.readSndfile("Ogg", stream, layoutOf(0, vorbisOrders))
}
