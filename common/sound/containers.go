package sound

// The libraries decode the samples. This file reads what they do not report:
// whether a file is whole, where joined files meet, and what the channels are.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
)

// skipID3 returns what follows any ID3v2 tags, which programs also put before FLAC.
func skipID3(data []byte) []byte {
	const headerBytes = 10
	for len(data) >= headerBytes && bytes.HasPrefix(data, []byte("ID3")) {
		size := int(data[6])<<21 | int(data[7])<<14 | int(data[8])<<7 | int(data[9])
		data = data[min(headerBytes+size, len(data)):]
	}
	return data
}

func (d *decoding) readWAV(file []byte) error {
	const (
		mp3Tag, extensibleTag = 0x55, 0xfffe
		// A program that writes to a pipe cannot know the length, and puts 0 or about 2 or 4 GB.
		unknownSize = 0x7f000000
	)
	var tag uint16
	var mask uint32
	var longSize uint64 // of the data in an RF64 file
	order := binary.ByteOrder(binary.LittleEndian)
	if bytes.HasPrefix(file, []byte("RIFX")) {
		order = binary.BigEndian
	}
	for at := 12; at+8 <= len(file); {
		id, size, body := string(file[at:at+4]), int(order.Uint32(file[at+4:])), file[at+8:]
		switch {
		case id == "ds64" && len(body) >= 16:
			longSize = order.Uint64(body[8:])
		case id == "fmt " && len(body) >= 24:
			if tag = order.Uint16(body); tag == extensibleTag {
				mask = order.Uint32(body[20:])
			}
		case id == "data":
			d.incomplete = size > len(body) && size < unknownSize || longSize > uint64(len(body))
			if size == 0 && int(order.Uint32(file[4:]))+8 != len(file) {
				file, size = slices.Clone(file), len(body)
				order.PutUint32(file[at+4:], math.MaxUint32)
			}
			if tag == mp3Tag {
				return d.readMP3(body[:min(size, len(body))])
			}
			return d.readSndfile("WAV", file, layoutOf(mask, flacOrders))
		}
		at += 8 + size + size%2
	}
	return d.readSndfile("WAV", file, layoutOf(mask, flacOrders)) // It copes with more oddities, or says what is wrong.
}

var flacMask = regexp.MustCompile(`(?i)^=0x([0-9a-f]{1,8})`)

// flacLayout heeds the comment in which a FLAC file gives an unusual set of channels, such as 2.1.
func flacLayout(file []byte) layout {
	var mask uint64
	_, comment, _ := bytes.Cut(file, []byte("WAVEFORMATEXTENSIBLE_CHANNEL_MASK"))
	if match := flacMask.FindSubmatch(comment); match != nil {
		mask, _ = strconv.ParseUint(string(match[1]), 16, 32)
	}
	return layoutOf(uint32(mask), flacOrders)
}

// readOgg reads each stream of a chain in turn, since libsndfile stops after the first.
func (d *decoding) readOgg(file []byte) error {
	const headerBytes, firstPage, lastPage = 27, 2, 4
	start, open := 0, 0 // where the stream starts, and how many streams have begun and not ended
	for at := 0; at+headerBytes <= len(file) && bytes.HasPrefix(file[at:], []byte("OggS")); {
		flags, end := file[at+5], at+headerBytes+int(file[at+26])
		for _, size := range file[at+headerBytes : min(end, len(file))] {
			end += int(size)
		}
		if flags&firstPage != 0 {
			open++
		}
		if flags&lastPage != 0 && end <= len(file) {
			open--
		}
		at = end
		if open == 0 && end <= len(file) {
			if err := d.readOggStream(file[start:end]); err != nil {
				return err
			}
			start = end
		}
	}
	if !bytes.HasPrefix(file[start:], []byte("OggS")) { // Nothing is left, or only a tag.
		return nil
	}
	d.incomplete = true
	return d.readOggStream(file[start:])
}

func (d *decoding) readOggStream(stream []byte) error {
	const firstPacket = 28 // where the codec's name is, after the header of a page with one segment
	codec := stream[min(firstPacket, len(stream)):]
	if len(codec) >= 8 && !bytes.HasPrefix(codec, []byte("\x01vorbis")) && !bytes.HasPrefix(codec, []byte("OpusHead")) {
		return errors.New("this Ogg file starts with neither Vorbis nor Opus, but with something such as FLAC, Speex, video or a Skeleton index")
	}
	return d.readSndfile("Ogg", stream, layoutOf(0, vorbisOrders))
}
