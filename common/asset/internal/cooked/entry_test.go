package cooked

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"reflect"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// leaves calls visit for every number, flag and string in v, and gives empty lists two items.
func leaves(v reflect.Value, path string, visit func(reflect.Value, string)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if name := v.Type().Field(i).Name; name != "Levels" && name != "_" { // Levels have a file of their own.
				leaves(v.Field(i), path+"."+name, visit)
			}
		}
	case reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		leaves(v.Elem(), path, visit)
	case reflect.Slice, reflect.Array:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			leaves(v.Index(i), path, visit)
		}
	default:
		visit(v, path)
	}
}

// set gives a leaf a value that is not zero, and panics at a kind that the format does not know.
func set(v reflect.Value, n int) {
	switch {
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(string(rune('a' + n)))
	default:
		v.Set(reflect.ValueOf(n%250 + 1).Convert(v.Type()))
	}
}

func TestNoFieldIsForgotten(t *testing.T) {
	var want, got model.Model
	n := 0
	leaves(reflect.ValueOf(&want).Elem(), "", func(v reflect.Value, _ string) { n++; set(v, n) })
	var data bytes.Buffer
	(&codec{out: &data}).model(&want)
	in := &codec{in: &data, left: int64(data.Len())}
	in.model(&got)
	require.NoError(t, in.err)
	assert.Equal(t, want, got)
}

func TestLayoutMatchesItsVersion(t *testing.T) {
	var layout []byte
	leaves(reflect.ValueOf(&model.Model{}).Elem(), "", func(v reflect.Value, path string) {
		layout = append(layout, path+v.Kind().String()...)
	})
	assert.Equal(t, [2]uint32{3, 0x5e3998cc}, [2]uint32{formatVersion, crc32.ChecksumIEEE(layout)},
		"model.Model has changed: raise formatVersion, then update these numbers")
	assert.Equal(t, 2, reflect.TypeFor[model.Level]().NumField(), "model.Level has changed: store the new field, and raise formatVersion")
	assert.EqualValues(t, unsafe.Sizeof(model.Vertex{}), binary.Size(model.Vertex{}), "padding would be hashed")
	assert.EqualValues(t, unsafe.Sizeof(model.Influence{}), binary.Size(model.Influence{}))
}

func TestMeshHashCoversAllButTheKey(t *testing.T) {
	var mesh model.Mesh
	leaves(reflect.ValueOf(&mesh).Elem(), "", func(reflect.Value, string) {})
	leaves(reflect.ValueOf(&mesh).Elem(), "", func(v reflect.Value, path string) {
		before := hashMesh(&mesh)
		set(v, 1)
		assert.Equal(t, path == ".Key", before == hashMesh(&mesh), path)
	})
}

func sample() *Entry {
	return NewEntry("/m/a.obj", &model.Model{
		Nodes: []model.Node{{Parent: model.None, Camera: model.None}},
		Parts: []model.Part{{Name: "part"}},
		Meshes: []model.Mesh{{
			Vertices: make([]model.Vertex, 1), Indices: []uint32{0, 0, 0},
			Influences: []model.Influence{{Weights: [4]float32{1}}},
		}},
		Materials: []model.Material{model.DefaultMaterial()},
		Images:    []model.Image{{Name: "missing"}, {Name: "empty", Data: []byte{}}},
		Lights:    []model.Light{{}},
		Skins:     []model.Skin{{Joints: []int{0}, InverseBind: make([]mgl32.Mat4, 1)}},
		Clips:     []model.Clip{{Channels: []model.Channel{{Times: []float32{0}, Values: []float32{1, 2, 3}}}}},
	}, []sidefile.Lookup{{Reference: "a.mtl", From: -1}})
}

func encode(t testing.TB, e *Entry) []byte {
	var data bytes.Buffer
	require.NoError(t, e.write(&data))
	return data.Bytes()
}

func decode(data []byte) (*Entry, error) {
	return read(bytes.NewReader(data), int64(len(data)), func(*Origin) bool { return true })
}

func TestAnyDamageIsFound(t *testing.T) {
	data := encode(t, sample())
	got, err := decode(data)
	require.NoError(t, err)
	require.Equal(t, sample(), got)
	for i := range data {
		_, err := decode(data[:i])
		require.Error(t, err, "cut at %d", i)
		damaged := slices.Clone(data)
		damaged[i] ^= 0x40
		_, err = decode(damaged)
		require.Error(t, err, "flipped at %d", i)
	}
	_, err = decode(append(data, 0))
	assert.Error(t, err)
}

func TestIndicesAreCheckedBehindAGoodChecksum(t *testing.T) {
	for name, spoil := range map[string]func(*Entry){
		"vertex":  func(e *Entry) { e.Model.Meshes[0].Indices[2] = 1 },
		"cycle":   func(e *Entry) { e.Model.Nodes[0].Parent = 0 },
		"mesh":    func(e *Entry) { e.Model.Parts[0].Mesh = model.None },
		"image":   func(e *Entry) { e.Model.Materials[0].Maps[model.NormalMap].Image = 2 },
		"joint":   func(e *Entry) { e.Model.Meshes[0].Influences[0].Joints[0] = 1 },
		"channel": func(e *Entry) { e.Model.Clips[0].Channels[0].Property = model.Rotation },
		"hashes":  func(e *Entry) { e.Hashes = nil },
		"lookup":  func(e *Entry) { e.Lookups[0].From = 0 },
	} {
		e := sample()
		spoil(e)
		_, err := decode(encode(t, e))
		assert.ErrorIs(t, err, errDamaged, name)
	}
}

// FuzzRead signs the body again after each mutation, or none would get past the checksum.
func FuzzRead(f *testing.F) {
	const sumBytes = 4
	data := encode(f, sample())
	f.Add(data[:len(data)-sumBytes])
	f.Fuzz(func(t *testing.T, data []byte) {
		e, err := decode(binary.NativeEndian.AppendUint32(slices.Clone(data), crc32.Checksum(data, castagnoli)))
		if err != nil {
			return
		}
		e.Model.Bounds()
		e.Model.Triangles()
		e.usesName()
		_, err = decode(encode(t, e))
		require.NoError(t, err)
	})
}
