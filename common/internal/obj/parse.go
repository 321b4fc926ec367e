package obj

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/cairn/cairn/common/internal/obj/internal/polygon"
)

// parser holds what earlier statements of a file mean for later ones.
type parser struct {
	document
	limits   limits
	warnings *warnings

	precise   []mgl64.Vec3   // the positions, until the whole file is read
	notFinite map[int32]bool // by position

	key           partKey
	materialPlace place
	sawObject     bool
	smoothing     polygon.Group
	partsByKey    map[partKey]*part
	current       *part // the part of the last face, until key changes
	triangles     int
}

func parse(name string, content io.Reader, limits limits, warnings *warnings) (*document, error) {
	p := parser{
		document:   document{name: name},
		limits:     limits,
		warnings:   warnings,
		smoothing:  polygon.ByAngle,
		notFinite:  map[int32]bool{},
		partsByKey: map[partKey]*part{},
	}
	if err := eachStatement(name, content, p.statement); err != nil {
		return nil, err
	}
	switch {
	case p.triangles > 0:
		if err := p.repair(); err != nil {
			return nil, err
		}
		p.narrowPositions()
		return &p.document, nil
	case len(p.precise) > 0:
		return nil, fmt.Errorf("%s: the file has vertices but no faces; points, lines and curves cannot be drawn", name)
	}
	return nil, fmt.Errorf("%s: the file has no vertices and no faces", name)
}

// stem returns the name of a file without folder and extension.
func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }

func (p *parser) statement(at place, keyword []byte, rest words) error {
	switch string(keyword) {
	case "v":
		return p.position(at, rest)
	case "vt":
		return p.uv(at, rest)
	case "vn":
		return p.normal(rest)
	case "f", "fo":
		return p.face(at, rest)
	case "s":
		p.smoothing = smoothingGroup(rest.next())
	case "o":
		p.sawObject = true
		p.startObject(rest.name())
	case "g":
		if !p.sawObject { // many exporters write their objects as groups
			p.startObject(rest.name())
		}
	case "usemtl":
		p.key.material, p.materialPlace, p.current = rest.name(), at, nil
	case "mtllib":
		return p.library(at, rest.text())
	case "p", "l", "curv", "curv2", "surf":
		p.warnings.once(at, "points, lines and curves are skipped")
	case "vp", "cstype", "deg", "bmat", "step", "parm", "trim", "hole", "scrv", "sp", "end", "con", "mg",
		"bevel", "c_interp", "d_interp", "lod", "maplib", "usemap", "shadow_obj", "trace_obj", "ctech", "stech":
		// Details of curves, and hints for renderers of long ago.
	default:
		return p.unknown(at, keyword, rest)
	}
	return nil
}

var errBinary = errors.New("this is binary data, not the text of an OBJ or MTL file")

func isBinary(word []byte) bool {
	return slices.ContainsFunc(word, func(c byte) bool { return c < ' ' && !isBlank(c) })
}

func (p *parser) unknown(at place, keyword []byte, rest words) error {
	if isBinary(keyword) || isBinary(rest) {
		return errBinary
	}
	if lower := bytes.ToLower(keyword); !bytes.Equal(lower, keyword) {
		return p.statement(at, lower, rest)
	}
	// To skip a vertex would shift the index of every later one.
	if after := bytes.TrimLeft(keyword, "vtnf"); len(after) > 0 && len(after) < len(keyword) && !isLetter(after[0]) {
		return fmt.Errorf("%s needs a plain space after its keyword", quote(keyword))
	}
	p.warnings.once(at, fmt.Sprintf("unknown statement %s is skipped", quote(keyword)))
	return nil
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || c == '_' }

func (p *parser) startObject(name string) {
	p.key.object, p.current = name, nil
}

func smoothingGroup(word []byte) polygon.Group {
	if number, err := strconv.ParseUint(string(word), 10, 64); err == nil && number > 0 {
		const positive = 1<<31 - 1 // 3ds Max uses all 32 bits
		return polygon.Group((number-1)%positive + 1)
	}
	if strings.EqualFold(string(word), "on") {
		return 1
	}
	return polygon.Flat
}

func (p *parser) library(at place, names string) error {
	if names == "" || slices.ContainsFunc(p.libraries, func(l library) bool { return l.names == names }) {
		return nil
	}
	if len(p.libraries) == p.limits.libraries {
		return tooMany("material libraries", p.limits.libraries)
	}
	p.libraries = append(p.libraries, library{names, at})
	return nil
}

// position reads "x y z", followed by nothing, "r g b", "r g b a", or a weight
// that only curves use.
func (p *parser) position(at place, rest words) error {
	var position mgl64.Vec3
	count, err := takeNumbers(&rest, position[:])
	switch {
	case err != nil && !errors.Is(err, errNotFinite):
		return err
	case count < 3:
		return fmt.Errorf("a vertex needs 3 coordinates, but this has %d", count)
	case len(p.precise) == p.limits.elements:
		return tooMany("vertices", p.limits.elements)
	case err != nil:
		p.notFinite[int32(len(p.precise))] = true
		p.warnings.once(at, "a vertex is not a finite number; the faces of such vertices are skipped")
	}
	p.precise = push(p.precise, position)
	return p.color(at, rest)
}

// color reads what follows the position of the newest vertex.
func (p *parser) color(at place, rest words) error {
	var channels mgl32.Vec4
	count, err := takeNumbers(&rest, channels[:])
	switch {
	case errors.Is(err, errNotFinite):
		p.warnings.once(at, "vertex colours that are not finite numbers are skipped")
	case err != nil:
		return err
	case count == 2:
		return errors.New("a vertex colour needs 3 numbers, but this has 2")
	case count >= 3:
		for len(p.colors) < len(p.precise) {
			p.colors = push(p.colors, mgl32.Vec4{absent, absent, absent, absent})
		}
		for channel, value := range channels[:count] {
			p.colors[len(p.colors)-1][channel] = max(value, 0)
		}
	}
	return nil
}

func (p *parser) uv(at place, rest words) error {
	var uv mgl32.Vec2
	count, err := takeNumbers(&rest, uv[:])
	switch {
	case errors.Is(err, errNotFinite):
		p.warnings.once(at, "texture coordinates that are not finite numbers are taken as 0")
	case err != nil:
		return err
	case count == 0: // v alone is optional
		return errors.New("a texture coordinate needs numbers, but this has none")
	}
	if len(p.uvs) == p.limits.elements {
		return tooMany("texture coordinates", p.limits.elements)
	}
	p.uvs = push(p.uvs, uv)
	return nil
}

func (p *parser) normal(rest words) error {
	var normal mgl32.Vec3
	count, err := takeNumbers(&rest, normal[:])
	switch {
	case errors.Is(err, errNotFinite):
		normal = mgl32.Vec3{} // the exporter divided by zero; we will make our own
	case err != nil:
		return err
	case count < 3:
		return fmt.Errorf("a normal needs 3 numbers, but this has %d", count)
	}
	if len(p.normals) == p.limits.elements {
		return tooMany("normals", p.limits.elements)
	}
	p.normals = push(p.normals, normal)
	return nil
}
