package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// object is any part of a fixture's JSON.
type object = map[string]any

// fixture writes a glTF file with one buffer.
type fixture struct {
	doc              object
	views, accessors []object
	buffer           []byte
}

func newFixture() *fixture { return &fixture{doc: object{"asset": object{"version": "2.0"}}} }

var quadCorners = []float32{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}

// newQuad returns a unit square that faces +Z, and its primitive.
func newQuad() (*fixture, object) {
	f := newFixture()
	p := object{"attributes": object{"POSITION": f.floats("VEC3", quadCorners...)}, "indices": f.add("SCALAR", unsignedByte, 6, []uint8{0, 1, 2, 0, 2, 3})}
	f.doc["meshes"] = []object{{"name": "quad", "primitives": []object{p}}}
	f.doc["nodes"] = []object{{"mesh": 0}}
	return f, p
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f *fixture) view(data any) int {
	start := len(f.buffer)
	f.buffer = must(binary.Append(f.buffer, binary.LittleEndian, data))
	f.views = append(f.views, object{"buffer": 0, "byteOffset": start, "byteLength": len(f.buffer) - start})
	return len(f.views) - 1
}

// add appends an accessor, which has no buffer view if data is nil.
func (f *fixture) add(kind string, componentType, count int, data any) int {
	a := object{"type": kind, "componentType": componentType, "count": count}
	if data != nil {
		a["bufferView"] = f.view(data)
	}
	f.accessors = append(f.accessors, a)
	return len(f.accessors) - 1
}

func (f *fixture) floats(kind string, values ...float32) int {
	return f.add(kind, float, len(values)/typeWidths[kind], values)
}

// set takes members of the document as JSON.
func (f *fixture) set(members string) *fixture {
	if err := json.Unmarshal([]byte("{"+members+"}"), &f.doc); err != nil {
		panic(err)
	}
	return f
}

func (f *fixture) text(uri string) []byte {
	doc := object{"bufferViews": f.views, "accessors": f.accessors, "buffers": []object{{"uri": uri, "byteLength": len(f.buffer)}}}
	maps.Copy(doc, f.doc)
	return must(json.Marshal(doc))
}

func (f *fixture) gltf() []byte {
	return f.text("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(f.buffer))
}

func (f *fixture) glb() []byte {
	number := func(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }
	text := f.text("")
	chunks := slices.Concat(number(len(text)), []byte("JSON"), text, number(len(f.buffer)), []byte("BIN\x00"), f.buffer)
	return slices.Concat([]byte("glTF"), number(2), number(12+len(chunks)), chunks)
}

// beside puts files, given as name and content, beside the model.
func beside(files ...string) sidefile.Finder {
	folder := fstest.MapFS{}
	for pair := range slices.Chunk(files, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return sidefile.Finder{{FS: folder, ModelDir: "."}}
}

func load(t *testing.T, data []byte, files ...string) *model.Model {
	t.Helper()
	m, err := Read("a.gltf", bytes.NewReader(data), beside(files...))
	require.NoError(t, err)
	requireSound(t, m)
	return m
}

// drawn returns the corners of every triangle where a plain renderer puts them.
func drawn(m *model.Model) (corners []mgl32.Vec3) {
	matrices := m.Matrices()
	for _, part := range m.Parts {
		for _, i := range m.Meshes[part.Mesh].Indices {
			corners = append(corners, mgl32.TransformCoordinate(m.Meshes[part.Mesh].Vertices[i].Position, matrices[part.Node]))
		}
	}
	return corners
}

func assertNear(t *testing.T, want, got mgl32.Vec3) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], 1e-4)
}
