package asset

import (
	"crypto/sha256"
	"fmt"
	"image"
	"runtime"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/cairn/cairn/common/picture"
)

// Picture is an image that is known to decode. Files that hold the same bytes share one.
type Picture struct {
	Hash          Hash // of the encoded bytes
	Width, Height int

	name    string
	encoded []byte
	once    sync.Once
	err     error
	pixels  atomic.Pointer[image.NRGBA]
}

// Pixels hands over the texels that the import decoded, and keeps no copy, to
// save memory. A further call decodes them again.
func (p *Picture) Pixels() *image.NRGBA {
	if pixels := p.pixels.Swap(nil); pixels != nil {
		return pixels
	}
	pixels, _ := picture.Decode(p.name, p.encoded) // these bytes have decoded before
	return pixels
}

// Decoded reports whether the next call of Pixels needs no decoding.
func (p *Picture) Decoded() bool { return p.pixels.Load() != nil }

func (p *Picture) decode() {
	defer survive(p.name, &p.err)
	var pixels *image.NRGBA
	if pixels, p.err = picture.Decode(p.name, p.encoded); p.err == nil {
		p.Width, p.Height = pixels.Rect.Dx(), pixels.Rect.Dy()
		p.pixels.Store(pixels)
	}
}

// survive, when deferred, turns a reader's panic into an error.
func survive(name string, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s: the reader failed: %q", name, fmt.Sprint(cause))
	}
}

// pictures finds a Picture by its bytes, for as long as anyone else holds it.
type pictures struct {
	mutex  sync.Mutex
	byHash map[Hash]weak.Pointer[Picture]
}

func (s *pictures) decode(name string, encoded []byte) decoded {
	own := &Picture{Hash: sha256.Sum256(encoded), name: name, encoded: encoded}
	p := s.share(own)
	p.once.Do(p.decode)
	if p.err != nil && p.name != name { // the message names another file
		p = own
		p.decode()
	}
	if p.err != nil {
		return decoded{err: p.err}
	}
	return decoded{picture: p}
}

// share returns the picture that equals p, which is p if there was none.
func (s *pictures) share(p *Picture) *Picture {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if first := s.byHash[p.Hash].Value(); first != nil {
		return first
	}
	if s.byHash == nil {
		s.byHash = map[Hash]weak.Pointer[Picture]{}
	}
	s.byHash[p.Hash] = weak.Make(p)
	runtime.AddCleanup(p, s.drop, p.Hash)
	return p
}

func (s *pictures) drop(hash Hash) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.byHash[hash].Value() == nil {
		delete(s.byHash, hash)
	}
}
