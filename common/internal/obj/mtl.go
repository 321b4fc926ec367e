package obj

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// definition is a material as an MTL file gives it.
type definition struct {
	name                        string
	file                        sidefile.File
	at                          place
	diffuse, specular, emission term
	normals, bump, mask         texture // norm, bump and map_d
	shininess, opacity          float32
	hasDissolve                 bool // d was given, so Tr does not count
}

// term is one colour of a material, with its map.
type term struct {
	color    mgl32.Vec3
	hasColor bool
	texture  texture
}

// texture is a map statement. Without a path there is no map.
type texture struct {
	path  string
	uvs   uvTransform
	clamp bool
	depth float32 // -bm
	at    place
}

// fill makes m show an image as t asks. The vertices have the options of the
// diffuse map baked in, so that the simplest renderer gets that one right.
func (t texture) fill(m *model.Map, image int, baked uvTransform) {
	if m.Image = image; image == model.None {
		return
	}
	if t.clamp {
		m.WrapU, m.WrapV = model.Clamp, model.Clamp
	}
	const smallest = 1e-9 // a scale that can still be undone
	if t.uvs == baked || min(mgl32.Abs(baked.scale[0]), mgl32.Abs(baked.scale[1])) < smallest {
		return
	}
	for i := range m.Scale {
		m.Scale[i] = t.uvs.scale[i] / baked.scale[i]
		m.Offset[i] = t.uvs.offset[i] - baked.offset[i]*m.Scale[i]
	}
	m.Offset[1] = 1 - m.Scale[1] - m.Offset[1] // our V runs the other way
}

// uvTransform holds the -s and -o options of a map.
type uvTransform struct{ scale, offset mgl32.Vec2 }

var plainUVs = uvTransform{scale: mgl32.Vec2{1, 1}}

func (t uvTransform) apply(uv mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{uv[0]*t.scale[0] + t.offset[0], uv[1]*t.scale[1] + t.offset[1]}
}

func newDefinition(name string, file sidefile.File, at place) *definition {
	plain := model.DefaultMaterial()
	return &definition{
		name: name, file: file, at: at,
		diffuse:   term{color: plain.Diffuse.Vec3(), texture: texture{uvs: plainUVs}},
		specular:  term{color: plain.Specular},
		shininess: plain.Shininess,
		opacity:   1,
	}
}

// statement reads one line of a material. It passes over the many properties
// that Blinn-Phong has no use for.
func (d *definition) statement(at place, keyword string, rest words) error {
	switch keyword {
	case "kd":
		return d.diffuse.readColor(rest)
	case "ks":
		return d.specular.readColor(rest)
	case "ke":
		return d.emission.readColor(rest)
	case "map_kd":
		return d.diffuse.texture.read(at, rest)
	case "map_ks":
		return d.specular.texture.read(at, rest)
	case "map_ke":
		return d.emission.texture.read(at, rest)
	case "map_d":
		return d.mask.read(at, rest)
	case "norm", "map_norm", "map_kn":
		return d.normals.read(at, rest)
	case "bump", "map_bump":
		return d.bump.read(at, rest)
	case "ns", "d", "tr":
		return d.readScalar(keyword, rest)
	}
	return nil
}

func (d *definition) readScalar(keyword string, rest words) error {
	word := rest.next()
	if string(word) == "-halo" {
		word = rest.next()
	}
	if len(word) == 0 {
		return errors.New("a number is missing")
	}
	number, err := parseNumber(word)
	value := float32(number)
	switch {
	case err != nil:
		return err
	case keyword == "ns":
		d.shininess = max(value, 1)
	case keyword == "d":
		d.opacity, d.hasDissolve = mgl32.Clamp(value, 0, 1), true
	case !d.hasDissolve && value < 1: // exporters that write "Tr 1" mean opaque, not invisible
		d.opacity = min(1-value, 1)
	}
	return nil
}

func (t *term) readColor(rest words) error {
	var c mgl32.Vec3
	count, err := takeNumbers(&rest, c[:])
	switch {
	case err != nil:
		return err
	case count == 1:
		c[1], c[2] = c[0], c[0]
	case count != 3:
		return fmt.Errorf("a colour needs 1 or 3 numbers, but this has %d", count)
	}
	t.color, t.hasColor = mgl32.Vec3{max(c[0], 0), max(c[1], 0), max(c[2], 0)}, true
	return nil
}

// factor returns what the map of t is multiplied by. Exporters leave the colour
// out, or write black, when they mean the map alone.
func (t *term) factor() mgl32.Vec3 {
	if t.texture.path != "" && (!t.hasColor || t.color == mgl32.Vec3{}) {
		return mgl32.Vec3{1, 1, 1}
	}
	return t.color
}

// read reads options, and takes all that follows them as the path.
func (t *texture) read(at place, rest words) error {
	result := texture{uvs: plainUVs, depth: 1, at: at}
	for {
		after := rest
		switch strings.ToLower(string(after.next())) {
		case "-s":
			after.takeOption(3, result.uvs.scale[:])
		case "-o":
			after.takeOption(3, result.uvs.offset[:])
		case "-t":
			after.takeOption(3, nil)
		case "-mm":
			after.takeOption(2, nil)
		case "-bm":
			depth := []float32{1}
			after.takeOption(1, depth)
			result.depth = depth[0]
		case "-clamp":
			result.clamp = strings.EqualFold(string(after.next()), "on")
		case "-boost", "-texres", "-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace":
			after.next()
		default:
			if result.path = rest.name(); result.path == "" {
				return errors.New("the map names no file")
			}
			if result.path != "." { // what old Blender writes for an image without a file
				*t = result
			}
			return nil
		}
		rest = after
	}
}

// takeOption takes up to most numbers, and keeps those that fit in out.
func (w *words) takeOption(most int, out []float32) {
	for i := range most {
		after := *w
		value, err := parseNumber(after.next())
		if err != nil {
			return
		}
		if *w = after; i < len(out) {
			out[i] = float32(value)
		}
	}
}
