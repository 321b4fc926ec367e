package sound

/*
#cgo pkg-config: sndfile
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>

// libsndfile reads a file in memory through these four functions.
typedef struct { sf_count_t size, at; char bytes[]; } Memory;

static sf_count_t memorySize(void *memory) { return ((Memory *)memory)->size; }
static sf_count_t memoryTell(void *memory) { return ((Memory *)memory)->at; }

static sf_count_t memorySeek(sf_count_t offset, int whence, void *memory) {
	Memory *m = memory;
	sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? m->at : m->size;
	return offset < -from || offset > SF_COUNT_MAX - from ? -1 : (m->at = from + offset);
}

static sf_count_t memoryRead(void *to, sf_count_t count, void *memory) {
	Memory *m = memory;
	if (count > m->size - m->at) count = m->size - m->at;
	if (count <= 0) return 0;
	memcpy(to, m->bytes + m->at, count);
	m->at += count;
	return count;
}

static Memory *newMemory(const void *bytes, sf_count_t size) {
	Memory *m = malloc(sizeof(Memory) + size);
	if (!m) abort();
	*m = (Memory){size, 0};
	memcpy(m->bytes, bytes, size);
	return m;
}

static SNDFILE *openMemory(Memory *m, SF_INFO *info) {
	SF_VIRTUAL_IO io = {memorySize, memorySeek, memoryRead, NULL, memoryTell};
	return sf_open_virtual(&io, SFM_READ, info, m);
}
*/
import "C"

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"unsafe"
)

// opening guards the global variable in which libsndfile says why a file did not open.
var opening sync.Mutex

func openSndfile(format string, memory *C.Memory, info *C.SF_INFO) (*C.SNDFILE, error) {
	opening.Lock()
	defer opening.Unlock()
	file := C.openMemory(memory, info)
	if file == nil {
		reason := strings.Join(strings.Fields(C.GoString(C.sf_strerror(nil))), " ")
		return nil, fmt.Errorf("this %s file is cut short, damaged or in an unusual encoding (libsndfile: %s)", format, reason)
	}
	return file, nil
}

// readSndfile decodes WAV, FLAC or one Ogg stream.
func (d *decoding) readSndfile(format string, data []byte, channels layout) error {
	memory := C.newMemory(unsafe.Pointer(unsafe.SliceData(data)), C.sf_count_t(len(data)))
	defer C.free(unsafe.Pointer(memory))
	var info C.SF_INFO
	file, err := openSndfile(format, memory, &info)
	if err != nil {
		return err
	}
	defer C.sf_close(file)
	if err := d.begin(int(info.samplerate), channels(int(info.channels))); err != nil {
		return err
	}
	promised := int(info.frames)
	if promised == math.MaxInt64 { // The length is unknown.
		promised = 0
	}
	if promised > maxMinutes*60*d.rate {
		return errTooLong
	}
	const blockFrames = 4096
	block := make([]float32, blockFrames*len(d.channels))
	for {
		frames := int(C.sf_readf_float(file, (*C.float)(&block[0]), blockFrames))
		if C.sf_error(file) != 0 && (promised == 0 || len(d.section)+frames < promised) {
			d.incomplete = true
		}
		if frames <= 0 {
			d.incomplete = d.incomplete || len(d.section) < promised
			return nil
		}
		if err := d.add(block[:frames*len(d.channels)]); err != nil {
			return err
		}
	}
}
