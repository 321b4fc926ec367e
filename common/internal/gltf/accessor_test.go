package gltf

import (
	"bytes"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryEncodingGivesOneMesh(t *testing.T) {
	position := func(p object, accessor int) { p["attributes"] = object{"POSITION": accessor} }
	quantized := func(componentType int, normalized bool, data any) func(*fixture, object) {
		return func(f *fixture, p object) {
			position(p, f.add("VEC3", componentType, 4, data))
			f.accessors[2]["normalized"] = normalized
			f.set(`"extensionsRequired": ["KHR_mesh_quantization"]`)
		}
	}
	plain, _ := newQuad()
	want := load(t, plain.gltf()).Meshes
	assert.Equal(t, mgl32.Vec3{0, 0, 1}, want[0].Vertices[0].Normal)

	for name, encode := range map[string]func(f *fixture, p object){
		"16-bit indices": func(f *fixture, p object) {
			p["indices"] = f.add("SCALAR", unsignedShort, 6, []uint16{0, 1, 2, 0, 2, 3})
		},
		"32-bit indices": func(f *fixture, p object) { p["indices"] = f.add("SCALAR", unsignedInt, 6, []uint32{0, 1, 2, 0, 2, 3}) },
		"no indices": func(f *fixture, p object) {
			position(p, f.floats("VEC3", 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0))
			delete(p, "indices")
		},
		"fan":       func(_ *fixture, p object) { p["mode"], p["indices"] = triangleFan, nil },
		"stride 0":  func(f *fixture, _ object) { f.views[0]["byteStride"] = 0 },
		"no offset": func(f *fixture, _ object) { delete(f.views[0], "byteOffset") },
		"interleaved": func(f *fixture, p object) {
			position(p, f.add("VEC3", float, 4, []float32{9, 0, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, 0, 1, 0}))
			f.views[2]["byteStride"], f.accessors[2]["byteOffset"] = 16, 4
		},
		"sparse over data": func(f *fixture, p object) {
			position(p, f.floats("VEC3", 0, 0, 0, 7, 7, 7, 1, 1, 0, 0, 1, 0))
			f.accessors[2]["sparse"] = sparse(f, []uint8{1}, quadCorners[3:6])
		},
		"sparse over nothing": func(f *fixture, p object) {
			position(p, f.add("VEC3", float, 4, nil))
			f.accessors[2]["sparse"] = sparse(f, []uint8{1, 2, 3}, quadCorners[3:])
		},
		"whole shorts":    quantized(signedShort, false, []int16{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}),
		"signed bytes":    quantized(signedByte, true, []int8{0, 0, 0, 127, 0, 0, 127, 127, 0, 0, 127, 0}),
		"unsigned bytes":  quantized(unsignedByte, true, []uint8{0, 0, 0, 255, 0, 0, 255, 255, 0, 0, 255, 0}),
		"signed shorts":   quantized(signedShort, true, []int16{0, 0, 0, 32767, 0, 0, 32767, 32767, 0, 0, 32767, 0}),
		"unsigned shorts": quantized(unsignedShort, true, []uint16{0, 0, 0, 65535, 0, 0, 65535, 65535, 0, 0, 65535, 0}),
	} {
		f, p := newQuad()
		encode(f, p)
		for _, data := range [][]byte{f.gltf(), f.glb(), f.text("a.bin"), slices.Concat([]byte("\ufeff"), f.gltf()),
			bytes.ReplaceAll(f.gltf(), []byte(`"count":4`), []byte(`"count":4.0`))} {
			assert.Equal(t, want, load(t, data, "a.bin", string(f.buffer)).Meshes, name)
		}
	}
}

func sparse(f *fixture, rows []uint8, values []float32) object {
	return object{
		"count":   len(rows),
		"indices": object{"bufferView": f.view(rows), "componentType": unsignedByte},
		"values":  object{"bufferView": f.view(values)},
	}
}

func TestStripFacesOneWay(t *testing.T) {
	f, p := newQuad()
	p["mode"], p["indices"] = triangleStrip, f.add("SCALAR", unsignedByte, 4, []uint8{0, 1, 3, 2})
	vertices := load(t, f.glb()).Meshes[0].Vertices
	require.Len(t, vertices, 6)
	for _, v := range vertices {
		assert.Equal(t, mgl32.Vec3{0, 0, 1}, v.Normal)
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	f, _ := newQuad()
	for _, data := range [][]byte{f.gltf(), f.glb()} {
		for length := range data {
			_, err := Read("a", bytes.NewReader(data[:length]), nil)
			require.Error(t, err, length)
		}
	}
	_, err := Read("a", bytes.NewReader(f.text("a.bin")), beside("a.bin", string(f.buffer[:20])))
	assert.EqualError(t, err, `a: node 0: mesh 0, primitive 0: POSITION: accessor 0: buffer view 0: buffer "a.bin": it is cut short: it has 20 of its 54 bytes`)
}

func TestFaultsAreRefusedCheaply(t *testing.T) {
	set := func(members string) func(*fixture, object) { return func(f *fixture, _ object) { f.set(members) } }
	for want, spoil := range map[string]func(f *fixture, p object){
		"a count of 5 from byte 0 does not fit": func(f *fixture, _ object) { f.accessors[0]["count"] = 5 },
		"a count of 4000000000 from":            func(f *fixture, _ object) { f.accessors[0]["count"] = 4_000_000_000 },
		"Count has the wrong kind of value":     func(f *fixture, _ object) { f.accessors[0]["count"] = -4 },
		"index 3 is out of range: there are 3":  func(f *fixture, _ object) { f.accessors[0]["count"] = 3 },
		"does not make whole triangles":         func(f *fixture, _ object) { f.accessors[1]["count"] = 5 },
		"a stride of 4":                         func(f *fixture, _ object) { f.views[0]["byteStride"] = 4 },
		"ends at byte 1000":                     func(f *fixture, _ object) { f.views[0]["byteLength"] = 1000 },
		"index 9 is out of range":               func(f *fixture, _ object) { f.accessors[0]["sparse"] = sparse(f, []uint8{9}, quadCorners) },
		"material 3 is out of range":            func(_ *fixture, p object) { p["material"] = 3 },
		"NORMAL: its count is 1":                func(f *fixture, p object) { p["attributes"].(object)["NORMAL"] = f.floats("VEC3", 0, 0, 1) },
		"it has no buffer view, and more": func(f *fixture, p object) {
			p["attributes"] = object{"POSITION": f.add("VEC3", float, 30_000_000, nil)}
		},
		"more triangles than the limit": func(f *fixture, p object) {
			p["indices"] = f.add("SCALAR", unsignedByte, 6000, make([]uint8, 6000))
			instances := object{"attributes": object{"TRANSLATION": f.add("VEC3", float, 60_000, nil)}}
			f.doc["nodes"] = []object{{"mesh": 0, "extensions": object{"EXT_mesh_gpu_instancing": instances}}}
		},
		"node 0 is its own ancestor":          set(`"nodes": [{"children": [1]}, {"children": [0]}]`),
		"node 1 is its own ancestor":          set(`"nodes": [{"mesh": 0}, {"children": [1]}]`),
		"node 1 is a child of both":           set(`"nodes": [{"children": [1]}, {"children": [2]}, {"children": [1]}]`),
		"child node 7 is out of range":        set(`"nodes": [{"children": [7]}]`),
		"scene 2 is out of range":             set(`"scene": 2, "scenes": [{}]`),
		"a matrix needs 16 numbers":           set(`"nodes": [{"matrix": [1]}]`),
		"beyond the limit":                    set(`"nodes": [{"scale": [1e12, 1, 1], "children": [1]}, {"scale": [1e12, 1, 1]}]`),
		`extension "EXT_texture_avif" is not`: set(`"extensionsRequired": ["KHR_materials_sheen", "EXT_texture_avif"]`),
		"ktxdecompress IN.glb OUT.glb":        set(`"extensionsRequired": ["KHR_texture_basisu"]`),
		`this is glTF "1.0"`:                  set(`"asset": {"version": "1.0"}, "nodes": {"a": {}}`),
	} {
		f, p := newQuad()
		spoil(f, p)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read("a.glb", bytes.NewReader(f.glb()), nil)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, want)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(8<<20), want)
	}
}

func TestReusedDataCannotGrowWithoutLimit(t *testing.T) {
	f, p := newQuad()
	p["indices"] = f.add("SCALAR", unsignedByte, 3000, make([]uint8, 3000))
	var primitives []object
	for i := range 100 {
		primitives = append(primitives, object{"indices": p["indices"], "attributes": object{"POSITION": 0, "_ID": i}})
	}
	f.doc["meshes"] = []object{{"primitives": primitives}}
	small := defaultLimits
	small.freeBytes = 1 << 20
	_, err := newConverter("a", nil, small).read(bytes.NewReader(f.glb()))
	assert.ErrorContains(t, err, "the limit for files of its size")
}
