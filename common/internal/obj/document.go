package obj

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/obj/internal/polygon"
	"github.com/cairn/cairn/common/picture"
)

// document is the content of an OBJ file.
type document struct {
	name      string
	positions []mgl32.Vec3
	colors    []mgl32.Vec4 // by position; it ends with the last that has one
	uvs       []mgl32.Vec2
	normals   []mgl32.Vec3
	parts     []*part // in the order of their first faces
	libraries []library
}

// library is an mtllib statement.
type library struct {
	names string
	at    place
}

// part holds the faces of one object that share a material.
type part struct {
	partKey
	materialPlace place
	faces         []face
	corners       []corner // of all faces, one after another
}

type partKey struct{ object, material string }

type face struct {
	line      uint32
	corners   int32
	smoothing polygon.Group
}

// corner holds indices into the lists of a document, counted from 0.
type corner struct{ position, uv, normal int32 }

// absent stands for an index, or a colour channel, that the file does not give.
const absent = -1

// eachFace yields each face of p with its corners.
func (p *part) eachFace() iter.Seq2[face, []corner] {
	return func(yield func(face, []corner) bool) {
		rest := p.corners
		for _, f := range p.faces {
			if !yield(f, rest[:f.corners]) {
				return
			}
			rest = rest[f.corners:]
		}
	}
}

func (d *document) placeOf(f face) place { return place{d.name, int(f.line)} }

// linearizeColors converts vertex colours from sRGB. They run from 0 to 1 or
// from 0 to 255, which only the largest in the whole file can tell.
func (d *document) linearizeColors() {
	const surelyBytes = 2 // a little over 1 is only rounding
	full := mgl32.Vec4{1, 1, 1, 1}
	for _, c := range d.colors {
		if max(c[0], c[1], c[2]) >= surelyBytes {
			full[0], full[1], full[2] = 255, 255, 255
		}
		if c[3] >= surelyBytes {
			full[3] = 255
		}
	}
	for i := range d.colors {
		for channel, value := range d.colors[i] {
			switch {
			case value == absent:
				value = 1
			case channel == 3: // alpha is linear already
				value = min(value/full[channel], 1)
			default:
				value = picture.ToLinear(min(value/full[channel], 1))
			}
			d.colors[i][channel] = value
		}
	}
}

// fillNormals gives a normal of unit length to every corner, making one where
// the file has none or one without a direction.
func (d *document) fillNormals() {
	for i, normal := range d.normals {
		d.normals[i] = geom.Normalize(normal)
	}
	lacksNormal := func(c corner) bool { return c.normal == absent || d.normals[c.normal] == mgl32.Vec3{} }

	var smoother *polygon.Smoother
	var outline, made []int32
	for _, part := range d.parts {
		for f, corners := range part.eachFace() {
			if !slices.ContainsFunc(corners, lacksNormal) {
				continue
			}
			if smoother == nil {
				smoother = polygon.NewSmoother(d.positions)
			}
			outline = appendPositions(outline[:0], corners)
			made = smoother.Add(made[:0], outline, f.smoothing)
			for i, c := range corners {
				if lacksNormal(c) {
					corners[i].normal = int32(len(d.normals)) + made[i]
				}
			}
		}
	}
	if smoother != nil {
		d.normals = append(d.normals, smoother.Normals()...)
	}
}

func appendPositions(outline []int32, corners []corner) []int32 {
	for _, c := range corners {
		outline = append(outline, c.position)
	}
	return outline
}

// push is append, but doubles a full slice. append adds a quarter to a large
// one, and so copies a big model five times over.
func push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = append(make([]T, 0, 2*len(list)+1), list...)
	}
	return append(list, item)
}
