package obj

import (
	"errors"
	"fmt"
	"math"
)

// face reads an f statement into the part of the current object and material.
func (p *parser) face(at place, rest words) error {
	part, err := p.currentPart()
	if err != nil {
		return err
	}
	count := 0
	var first, last []byte
	for word := rest.next(); len(word) > 0; word = rest.next() {
		c, err := p.corner(word)
		if err != nil {
			return err
		}
		if count++; count == 1 {
			first = word
		} else if count >= 3 {
			p.triangles++
		}
		switch {
		case count > p.limits.faceCorners:
			return tooMany("corners in a face", p.limits.faceCorners)
		case p.triangles > p.limits.triangles:
			return tooMany("triangles", p.limits.triangles)
		}
		part.corners, last = push(part.corners, c), word
	}
	if count < 3 {
		part.corners = part.corners[:len(part.corners)-count]
		p.warnings.once(at, "faces with fewer than 3 corners are skipped")
		return nil
	}
	// Some exporters end every corner with a slash, but none only the last.
	if last[len(last)-1] == '/' && first[len(first)-1] != '/' {
		return fmt.Errorf("the corner %s is cut short", quote(last))
	}
	part.faces = push(part.faces, face{line: uint32(at.line), corners: int32(count), smoothing: p.smoothing})
	return nil
}

func (p *parser) currentPart() (*part, error) {
	if p.current == nil {
		p.current = p.partsByKey[p.key]
	}
	if p.current == nil {
		if len(p.parts) == p.limits.parts {
			return nil, tooMany("parts", p.limits.parts)
		}
		p.current = &part{partKey: p.key, materialPlace: p.materialPlace}
		p.partsByKey[p.key] = p.current
		p.parts = append(p.parts, p.current)
	}
	return p.current, nil
}

// corner reads "v", "v/vt", "v//vn" or "v/vt/vn".
func (p *parser) corner(word []byte) (corner, error) {
	indices := [3]int32{absent, absent, absent}
	rest := word
	for i, known := range [3]int{len(p.precise), len(p.uvs), len(p.normals)} {
		var err error
		indices[i], rest, err = takeIndex(rest, known)
		if i > 0 && errors.Is(err, errOutOfRange) {
			indices[i] = math.MaxInt32 // repair drops it, with the others that lead nowhere.
		} else if err != nil {
			return corner{}, fmt.Errorf("bad corner %s: %w", quote(word), err)
		}
	}
	if indices[0] == absent || len(rest) > 0 {
		return corner{}, fmt.Errorf("bad corner %s: want v, v/vt, v//vn or v/vt/vn", quote(word))
	}
	return corner{indices[0], indices[1], indices[2]}, nil
}

var (
	errOutOfRange = errors.New("the index is out of range")
	errIndexZero  = fmt.Errorf("%w, as OBJ counts from 1", errOutOfRange)
)

// takeIndex reads up to the next slash. A positive index counts from 1, and a
// negative one backwards from the known elements, those read so far.
func takeIndex(text []byte, known int) (index int32, rest []byte, err error) {
	if len(text) == 0 || text[0] == '/' {
		return absent, text[min(1, len(text)):], nil
	}
	negative := text[0] == '-'
	if negative || text[0] == '+' {
		text = text[1:]
	}
	var value int64
	digits := 0
	for ; digits < len(text) && isDigit(text[digits]); digits++ {
		value = min(value*10+int64(text[digits]-'0'), math.MaxInt32)
	}
	rest = text[min(digits+1, len(text)):]
	switch {
	case digits == 0 || digits < len(text) && text[digits] != '/':
		return 0, nil, errors.New("an index must be a whole number")
	case value == 0:
		return 0, rest, errIndexZero
	case value == math.MaxInt32, negative && value > int64(known):
		return 0, rest, fmt.Errorf("%w: the file has %d so far", errOutOfRange, known)
	case negative:
		return int32(int64(known) - value), rest, nil
	}
	return int32(value - 1), rest, nil
}
