// Package gltf reads glTF 2.0, as JSON or as GLB.
//
// Reading has two stages. parse.go turns bytes into the types of document.go,
// and knows nothing of our model. The other files convert that document,
// starting from scene.go and reading only what the default scene uses.
package gltf

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/draco"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// limits are the most that a model may hold. Each is checked before the memory is taken.
type limits struct {
	fileBytes int
	objects   int // in the JSON
	triangles int // each instance counted
	nodes     int // likewise, and as many parts

	// A few bytes can refer to the same data many times, so the memory taken is
	// held to freeBytes plus growth times the size of the files, and to maxBytes.
	freeBytes, growth, maxBytes int
}

var defaultLimits = limits{
	fileBytes: 2 << 30, objects: 20_000_000, triangles: 50_000_000, nodes: 1_000_000,
	freeBytes: 256 << 20, growth: 256, maxBytes: 16 << 30,
}

// maxCoordinate keeps the square of any length within float32.
const maxCoordinate = 1e18

// Read parses the glTF or GLB file in content, which messages call name, and
// looks for its buffers and images through sides.
func Read(name string, content io.Reader, sides sidefile.Finder) (*model.Model, error) {
	return newConverter(name, sides, defaultLimits).read(content)
}

// ReadConverted is [Read] for what a converter made of an older format, whose
// materials are only guesses. If root is not nil, it replaces the transform of
// the scene's root nodes.
func ReadConverted(name string, glb []byte, sides sidefile.Finder, root *geom.Transform) (*model.Model, error) {
	c := newConverter(name, sides, defaultLimits)
	c.converted, c.root = true, root
	return c.read(bytes.NewReader(glb))
}

// converter turns a document into a model.
type converter struct {
	name      string
	sides     sidefile.Finder
	limits    limits
	converted bool
	root      *geom.Transform

	doc     *document
	targets map[integer]bool // the nodes whose transform a clip sets
	out     model.Model

	inputBytes, spentBytes int
	dracoBytes             int // the part of inputBytes that was decoded
	triangles              int

	// What has been read, by its place in the document.
	files       map[sidefile.File][]byte
	buffers     map[integer][]byte
	dracoMeshes map[integer]*draco.Mesh
	floats      map[integer][]float32
	meshes      map[integer][]model.Part
	shapes      map[string]int
	materials   map[reference]int
	images      map[imageSource]int
	nodes       map[integer]int

	renumbered []uint32 // scratch space for compact, all zero between calls
}

func newConverter(name string, sides sidefile.Finder, limits limits) *converter {
	return &converter{
		name: name, sides: sides, limits: limits,
		files: map[sidefile.File][]byte{}, buffers: map[integer][]byte{}, floats: map[integer][]float32{},
		meshes: map[integer][]model.Part{}, shapes: map[string]int{}, materials: map[reference]int{},
		images: map[imageSource]int{}, nodes: map[integer]int{}, dracoMeshes: map[integer]*draco.Mesh{},
	}
}

func (c *converter) read(content io.Reader) (*model.Model, error) {
	if err := c.convert(content); err != nil {
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	result := c.out // a copy, so that the converter's buffers can be freed
	return &result, nil
}

func (c *converter) convert(content io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(content, int64(c.limits.fileBytes)+1))
	if err != nil {
		return sidefile.Cause(err)
	}
	if c.inputBytes = len(data); len(data) > c.limits.fileBytes {
		return fmt.Errorf("the file is larger than the limit of %d MiB", c.limits.fileBytes>>20)
	}
	if c.doc, err = parse(data, c.limits.objects); err != nil {
		return err
	}
	if !c.converted {
		c.warnOfExtensions(slices.Concat(c.doc.ExtensionsUsed, c.doc.ExtensionsRequired))
	}
	// Clips come before placeSkins, which moves some of their channels.
	for _, stage := range []func() error{c.addScene, c.addExtensions, c.addSkins, c.addClips, c.placeSkins, c.checkRange} {
		if err := stage(); err != nil {
			return err
		}
	}
	if len(c.out.Parts) == 0 {
		c.warn("the scene holds no triangles")
	}
	c.exposeLights()
	c.out.AssignKeys()
	return nil
}

// warnOfExtensions gives each of [model.Extensions] a line of its own, which a program that shades it leaves out.
func (c *converter) warnOfExtensions(names []string) {
	var others []string
	for _, name := range names {
		if extension := model.ExtensionNamed(name); extension != 0 {
			c.warn("%s", extension.Warning())
		} else {
			others = append(others, name)
		}
	}
	if list := unsupported(others); list != "" {
		c.warn("the extension %s is ignored", list)
	}
}

// spend accounts for count items of size bytes, before they are allocated.
func (c *converter) spend(count, size int) error {
	allowed := min(c.limits.freeBytes+c.limits.growth*c.inputBytes, c.limits.maxBytes)
	if c.spentBytes += count * size; c.spentBytes > allowed {
		return fmt.Errorf("the model would take more than %d MiB, the limit for files of its size", allowed>>20)
	}
	return nil
}

// warn notes what was skipped or replaced, up to a number that one would still read.
func (c *converter) warn(format string, args ...any) {
	const most = 100
	if len(c.out.Warnings) > most {
		return
	}
	line := c.name + ": " + fmt.Sprintf(format, args...)
	if slices.Contains(c.out.Warnings, line) {
		return
	}
	if len(c.out.Warnings) == most {
		line = c.name + ": further warnings are left out"
	}
	c.out.Warnings = append(c.out.Warnings, line)
}

func tooMany(what string, limit int) error {
	return fmt.Errorf("more %s than the limit of %d", what, limit)
}
