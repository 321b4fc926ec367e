package sound

/*
#cgo pkg-config: libmpg123
#include <mpg123.h>

static mpg123_handle *openFeed(void) {
	mpg123_handle *h = mpg123_new(NULL, NULL);
	if (h) {
		mpg123_param(h, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS | MPG123_SKIP_ID3V2, 0);
		mpg123_param(h, MPG123_RESYNC_LIMIT, -1, 0);
		mpg123_format_none(h);
		mpg123_format2(h, 0, MPG123_MONO | MPG123_STEREO, MPG123_ENC_FLOAT_32); // at any rate
		mpg123_open_feed(h);
	}
	return h;
}
*/
import "C"

import (
	"bytes"
	"errors"
	"unsafe"
)

func startsMPEGFrame(data []byte) bool { return len(data) >= 2 && data[0] == 0xff && data[1] >= 0xe0 }

// isTagOrFrame reports whether data starts with something that may lie between two joined files.
func isTagOrFrame(data []byte) bool {
	return startsMPEGFrame(data) || bytes.HasPrefix(data, []byte("ID3")) || bytes.HasPrefix(data, []byte("TAG")) || bytes.HasPrefix(data, []byte("APETAGEX"))
}

// readMP3 calls libmpg123 itself, since libsndfile stops early in a file of variable bit rate that does not state its length.
func (d *decoding) readMP3(file source) error {
	h := C.openFeed()
	if h == nil {
		return errors.New("libmpg123 could not be started")
	}
	defer C.mpg123_delete(h)
	var promised, decoded int // the samples that the header states, and those read so far
	var end, fed int64        // the offset of the byte after the last frame, and of the first that the decoder has not been given
	var audio *C.uchar
	var size C.size_t
	var frame C.struct_mpg123_frameinfo
	buffer := make([]byte, readBytes)
	for {
		status := C.mpg123_decode_frame(h, nil, &audio, &size) //nolint:gocritic // The complaint is about code that cgo generates.
		if status == C.MPG123_NEED_MORE {
			if more := file.fill(buffer, fed); len(more) > 0 {
				C.mpg123_feed(h, (*C.uchar)(&more[0]), C.size_t(len(more)))
				fed += int64(len(more))
				continue
			}
		}
		C.mpg123_info(h, &frame)
		var err error
		switch status {
		case C.MPG123_NEW_FORMAT:
			var rate C.long
			var channels C.int
			C.mpg123_getformat(h, &rate, &channels, nil)
			promised = max(promised, int(C.mpg123_length(h)))
			err = d.begin(format{rate: int(rate), channels: []position{left, right}[:channels]})
		case C.MPG123_OK:
			samples := unsafe.Slice((*float32)(unsafe.Pointer(audio)), size/C.sizeof_float)
			start := int64(C.mpg123_framepos(h))
			if 0 < end && end < start && !isTagOrFrame(file.peek(end, len("APETAGEX"))) { // The decoder has skipped damage.
				d.incomplete = true
			}
			decoded, end = decoded+len(samples)/len(d.channels), start+int64(frame.framesize)
			err = d.add(samples)
		default:
			failed := status != C.MPG123_NEED_MORE && status != C.MPG123_DONE
			d.incomplete = d.incomplete || failed || decoded == 0 || decoded < promised || startsMPEGFrame(file.peek(end, 2))
			return nil
		}
		if err != nil {
			return err
		}
	}
}
