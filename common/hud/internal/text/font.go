// Package text turns strings into glyphs: it shapes them, finds fonts for them, breaks them
// into lines and rasterises them. It knows no GPU. Lengths are in ems unless they say otherwise.
package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

const (
	maxOutlines = 4096 // A font forgets its outlines when it has decoded this many.
	maxSegments = 4096 // An outline with more segments is not drawn.
	maxReach    = 4    // An outline that reaches more ems from its origin is not drawn.
)

// Font is one typeface. After [Parse] it is for one goroutine.
type Font struct {
	face            *font.Face
	ascent, descent float32
	outlines        map[font.GID]outline
	digits          []Glyph // These are the tabular forms of 0 to 9, once a text has needed them.
}

// outline is a glyph's shape and its bounds, with Y down.
type outline struct {
	segments                 []opentype.Segment
	left, top, right, bottom float32
}

// Parse reads a TrueType or OpenType font, or the one with an index in a collection.
func Parse(data []byte, index int) (f *Font, err error) {
	defer func() { // The parser trusts some of a file's offsets.
		if cause := recover(); cause != nil {
			f, err = nil, fmt.Errorf("the font is damaged: %v", cause)
		}
	}()
	if !tablesFit(data, index) {
		return nil, errors.New("this is not a whole TrueType or OpenType font")
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if index >= len(loaders) {
		return nil, errors.New("the collection has too few fonts")
	}
	parsed, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, err
	}
	f = &Font{face: font.NewFace(parsed), ascent: 0.95, descent: 0.25, outlines: map[font.GID]outline{}}
	if extents, ok := f.face.FontHExtents(); ok && extents.Ascender > 0 {
		em := float32(parsed.Upem())
		f.ascent, f.descent = min(extents.Ascender/em, 2), min(max(-extents.Descender/em, 0), 1)
	}
	return f, nil
}

// tablesFit reports whether a font's directory and tables lie inside its file. The parser would allocate any length that the file claims.
func tablesFit(data []byte, index int) bool {
	const headerBytes, recordBytes = 12, 16
	size := uint64(len(data))
	number := func(at uint64) uint64 {
		if at+4 > size {
			return size
		}
		return uint64(binary.BigEndian.Uint32(data[at:]))
	}
	start := uint64(0)
	if bytes.HasPrefix(data, []byte("ttcf")) {
		start = number(headerBytes + 4*uint64(index))
	}
	if start+headerBytes > size || !slices.Contains([]string{"\x00\x01\x00\x00", "OTTO", "true"}, string(data[start:start+4])) {
		return false
	}
	for table := range number(start+4) >> 16 {
		if record := start + headerBytes + table*recordBytes; number(record+8)+number(record+12) > size {
			return false
		}
	}
	return true
}

func (f *Font) has(char rune) bool {
	_, ok := f.face.NominalGlyph(char)
	return ok
}

// outline returns a glyph's shape, which is empty for a space and for a damaged glyph.
func (f *Font) outline(id font.GID) outline {
	o, ok := f.outlines[id]
	if !ok {
		if len(f.outlines) >= maxOutlines {
			clear(f.outlines)
		}
		o = f.decode(id)
		f.outlines[id] = o
	}
	return o
}

func (f *Font) decode(id font.GID) (o outline) {
	defer func() {
		if recover() != nil {
			o = outline{}
		}
	}()
	data, _ := f.face.GlyphDataOutline(id)
	o = outline{left: maxReach, top: maxReach, right: -maxReach, bottom: -maxReach}
	em := float32(f.face.Upem())
	for _, segment := range data.Segments {
		for i := range segment.ArgsSlice() {
			p := &segment.Args[i]
			p.X, p.Y = p.X/em, -p.Y/em
			o.left, o.top, o.right, o.bottom = min(o.left, p.X), min(o.top, p.Y), max(o.right, p.X), max(o.bottom, p.Y)
		}
		o.segments = append(o.segments, segment)
	}
	if len(o.segments) <= maxSegments && max(-o.left, -o.top, o.right, o.bottom) <= maxReach {
		return o
	}
	return outline{}
}
