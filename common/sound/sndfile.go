package sound

/*
#cgo pkg-config: sndfile
#include <sndfile.h>
#include <stdint.h>
#include <stdlib.h>

extern int64_t cairnSoundRead(uintptr_t source, void *to, int64_t count, int64_t at);

// libsndfile reads a source through these four functions.
typedef struct { uintptr_t source; sf_count_t size, at; } Cursor;

static sf_count_t cursorSize(void *cursor) { return ((Cursor *)cursor)->size; }
static sf_count_t cursorTell(void *cursor) { return ((Cursor *)cursor)->at; }

static sf_count_t cursorSeek(sf_count_t offset, int whence, void *cursor) {
	Cursor *c = cursor;
	sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? c->at : c->size;
	return offset < -from || offset > SF_COUNT_MAX - from ? -1 : (c->at = from + offset);
}

static sf_count_t cursorRead(void *to, sf_count_t count, void *cursor) {
	Cursor *c = cursor;
	if (count > c->size - c->at) count = c->size - c->at;
	if (count <= 0) return 0;
	count = cairnSoundRead(c->source, to, count, c->at);
	c->at += count;
	return count;
}

static SNDFILE *openCursor(Cursor *c, SF_INFO *info) {
	SF_VIRTUAL_IO io = {cursorSize, cursorSeek, cursorRead, NULL, cursorTell};
	return sf_open_virtual(&io, SFM_READ, info, c);
}
*/
import "C"

import (
	"fmt"
	"math"
	"runtime/cgo"
	"strings"
	"sync"
	"unsafe"
)

// opening guards the global variable in which libsndfile says why a file did not open.
var opening sync.Mutex

func openSndfile(kind string, cursor *C.Cursor, info *C.SF_INFO) (*C.SNDFILE, error) {
	opening.Lock()
	defer opening.Unlock()
	file := C.openCursor(cursor, info)
	if file == nil {
		reason := strings.Join(strings.Fields(C.GoString(C.sf_strerror(nil))), " ")
		return nil, fmt.Errorf("this %s file is cut short, damaged or in an unusual encoding (libsndfile: %s)", kind, reason)
	}
	return file, nil
}

// readSndfile decodes WAV, FLAC or one Ogg stream.
func (d *decoding) readSndfile(kind string, from source, channels layout) error {
	handle := cgo.NewHandle(from)
	defer handle.Delete()
	cursor := (*C.Cursor)(C.malloc(C.sizeof_Cursor)) // libsndfile keeps the pointer, so it must not be Go's.
	defer C.free(unsafe.Pointer(cursor))
	*cursor = C.Cursor{source: C.uintptr_t(handle), size: C.sf_count_t(from.Size())}
	var info C.SF_INFO
	file, err := openSndfile(kind, cursor, &info)
	if err != nil {
		return err
	}
	defer C.sf_close(file)
	promised, decoded := int(info.frames), 0
	if promised == math.MaxInt64 { // The length is unknown.
		promised = 0
	}
	if err := d.begin(format{int(info.samplerate), channels(int(info.channels)), promised}); err != nil {
		return err
	}
	const blockFrames = 4096
	block := make([]float32, blockFrames*len(d.channels))
	for {
		frames := int(C.sf_readf_float(file, (*C.float)(&block[0]), blockFrames))
		decoded += max(frames, 0)
		if C.sf_error(file) != 0 && (promised == 0 || decoded < promised) {
			d.incomplete = true
		}
		if frames <= 0 {
			d.incomplete = d.incomplete || decoded < promised
			return nil
		}
		if err := d.add(block[:frames*len(d.channels)]); err != nil {
			return err
		}
	}
}
