package gltf

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

func TestOnlyTheDefaultSceneIsRead(t *testing.T) {
	f, _ := newQuad()
	m := load(t, f.set(`"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1, 2]}], "nodes": [
		{"mesh": 0, "translation": [50, 0, 0]},
		{"name": "child", "mesh": 0, "matrix": [-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,3,1]},
		{"name": "top", "mesh": 0, "scale": [2, 2, 2], "children": [1]}]`).glb())
	require.Len(t, m.Nodes, 2)
	assert.Equal(t, "top", m.Nodes[0].Key)
	assert.Len(t, m.Meshes, 1)
	assert.Negative(t, m.Matrices()[1].Det())
	assert.Equal(t, geom.Box{Min: mgl32.Vec3{-2, 0, 0}, Max: mgl32.Vec3{2, 2, 6}}, m.Bounds())

	assert.Equal(t, 2, load(t, f.set(`"scene": null, "scenes": [], "nodes": []`).glb()).Triangles(), "meshes alone are shown")
}

func TestKeysSurviveReordering(t *testing.T) {
	f, _ := newQuad()
	f.set(`"nodes": [{"name": "car", "children": [2]}, {"name": "bus", "children": [3]}, {"name": "wheel"}, {"name": "wheel", "mesh": 0}]`)
	for _, order := range []string{"[0, 1]", "[1, 0]"} {
		m := load(t, f.set(`"scenes": [{"nodes": `+order+"}]").glb())
		assert.Equal(t, "bus/wheel", m.Nodes[m.Parts[0].Node].Key)
	}
}

func TestInstancesBecomeChildren(t *testing.T) {
	f, _ := newQuad()
	instances := object{"TRANSLATION": f.floats("VEC3", 0, 0, 0, 5, 0, 0), "SCALE": f.floats("VEC3", 1, 1, 1, 2, 2, 2)}
	f.doc["nodes"] = []object{{"mesh": 0, "translation": []int{0, 1, 0}, "extensions": object{"EXT_mesh_gpu_instancing": object{"attributes": instances}}}}
	m := load(t, f.glb())
	assert.Equal(t, 4, m.Triangles())
	assert.Equal(t, geom.Box{Min: mgl32.Vec3{0, 1, 0}, Max: mgl32.Vec3{7, 3, 0}}, m.Bounds())
}

func TestCamerasAndLights(t *testing.T) {
	f, _ := newQuad()
	m := load(t, f.set(`"nodes": [{"mesh": 0, "camera": 0}, {"camera": 1, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
		"cameras": [{"perspective": {"yfov": 1.5707964, "znear": 0.5}}, {"orthographic": {"ymag": 2, "znear": 1, "zfar": 9}}],
		"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [1, 0, 0], "range": 4, "spot": {}}]}}`).glb())
	assert.Equal(t, []model.Camera{{FieldOfView: 90, Near: 0.5}, {Height: 4, Near: 1, Far: 9}}, m.Cameras)
	assert.Equal(t, []model.Light{{Kind: model.Spot, Color: mgl32.Vec3{1, 0, 0}, Intensity: 3, Range: 4, OuterCone: 45}}, m.Lights)
	assert.Equal(t, []int{model.None, 0}, []int{m.Nodes[0].Light, m.Nodes[1].Light})
}

func TestLightsAreExposedTogether(t *testing.T) {
	const blenderWatt = 683 / (4 * math.Pi) // in candela
	type light struct {
		kind              string
		intensity, height float64
	}
	for name, c := range map[string]struct {
		lights []light
		want   []float32
	}{
		// Blender shows white as watts / 4π² at one metre, and as strength / π in the sun.
		"Blender's lamps":  {[]light{{"point", 1000 * blenderWatt, 4}, {"spot", 10 * blenderWatt, 4}}, []float32{25.33, 0.2533}},
		"Blender's sun":    {[]light{{"directional", 4 * 683, 0}, {"point", 100 * blenderWatt, 2}}, []float32{1.273, 2.533}},
		"real sunlight":    {[]light{{"directional", 100_000, 0}, {"directional", 10_000, 0}}, []float32{2, 0.2}},
		"lamps of no unit": {[]light{{"point", 1, 3}, {"point", 0.01, 3}}, []float32{10, 0.1}},
		"lamps turned off": {[]light{{"point", 0, 3}}, []float32{0}},
	} {
		f, _ := newQuad()
		nodes, lights := []object{{"mesh": 0}}, []object{}
		for i, l := range c.lights {
			lights = append(lights, object{"type": l.kind, "intensity": l.intensity})
			nodes = append(nodes, object{"translation": []float64{0, 0, l.height}, "extensions": object{"KHR_lights_punctual": object{"light": i}}})
		}
		f.doc["nodes"], f.doc["extensions"] = nodes, object{"KHR_lights_punctual": object{"lights": lights}}
		for i, l := range load(t, f.glb()).Lights {
			assert.InDelta(t, c.want[i], l.Intensity, 1e-3*float64(c.want[i]), name)
			assert.GreaterOrEqual(t, l.Range, float32(20), name)
		}
	}
}

func TestShearIsKept(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	matrices := []mgl32.Mat4{
		{1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
		{1, 2, 0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, // flat, with axes of one length
		{1, 2, 3, 0, 2, 4, 6, 0, 0, 1, 0, 0, 0, 0, 0, 1}, // two axes on one line
		{1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 0, 0, 0, 1}, // all in one plane
	}
	for range 200 {
		m := mgl32.Ident4()
		for i := range 12 {
			m.Set(i%3, i/3, float32(random.NormFloat64()))
		}
		matrices = append(matrices, m)
	}
	for _, matrix := range matrices {
		f, _ := newQuad()
		f.doc["nodes"] = []object{{"name": "leaning", "mesh": 0, "matrix": matrix, "children": []int{1}}, {"mesh": 0, "translation": []int{0, 0, 1}}}
		m := load(t, f.glb())
		assert.Empty(t, m.Warnings)
		assert.Equal(t, "leaning", m.Nodes[m.Parts[0].Node].Key)
		corners := drawn(m)
		for i, p := range []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}} {
			assertNear(t, mgl32.TransformCoordinate(p, matrix), corners[i])
			assertNear(t, mgl32.TransformCoordinate(p.Add(mgl32.Vec3{0, 0, 1}), matrix), corners[6+i])
		}
	}
}

func TestShearAndAnimation(t *testing.T) {
	f := newRig().set(`"nodes": [{"mesh": 0, "skin": 0}, {"matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1], "children": [2]},
		{"children": [3]}, {"translation": [0, 1, 0]}]`)
	assertNear(t, mgl32.Vec3{2, 1, 0}, load(t, f.glb()).Bounds().Size())

	f.doc["animations"] = []object{{
		"samplers": []object{{"input": f.floats("SCALAR", 0), "output": f.floats("VEC3", 0, 0, 1)}},
		"channels": []object{{"sampler": 0, "target": object{"node": 1, "path": "translation"}}},
	}}
	assert.Equal(t, []string{`a.gltf: the shear of "node 1" is dropped, because a clip moves the node`}, load(t, f.glb()).Warnings)
}

func TestSkippedThingsAreWarnings(t *testing.T) {
	f, p := newQuad()
	p["mode"] = 1
	assert.Equal(t, []string{
		`a.gltf: the extension "KHR_materials_sheen" is ignored`, "a.gltf: points and lines are skipped", "a.gltf: the scene holds no triangles",
	}, load(t, f.set(`"extensionsUsed": ["KHR_materials_sheen"]`).glb()).Warnings)
}

// newRig returns a morphing quad on two joints, under a parent turned a quarter
// about Z. The mesh's own node is far away.
func newRig() *fixture {
	f, p := newQuad()
	p["attributes"].(object)["JOINTS_0"] = f.add("VEC4", unsignedByte, 4, bytes.Repeat([]byte{0, 1, 99, 0}, 4))
	p["attributes"].(object)["WEIGHTS_0"] = f.floats("VEC4", 0.5, 0, 0, 0, 0.5, 0, 0, 0, 0.2, 0.6, 0, 0, 0.2, 0.6, 0, 0)
	p["targets"] = []object{{"POSITION": 0}}
	first, second := mgl32.Ident4(), mgl32.Translate3D(0, -1, 0)
	f.doc["skins"] = []object{{"joints": []int{2, 3}, "inverseBindMatrices": f.floats("MAT4", append(first[:], second[:]...)...)}}
	times := f.floats("SCALAR", 0, 1)
	f.doc["animations"] = []object{{
		"name":     "wave",
		"samplers": []object{{"input": times, "output": times, "interpolation": "STEP"}},
		"channels": []object{{"sampler": 0, "target": object{"node": 0, "path": "weights"}}},
	}}
	return f.set(`"nodes": [{"mesh": 0, "skin": 0, "translation": [100, 0, 0], "weights": [0.25]},
		{"rotation": [0, 0, 0.70710678, 0.70710678], "translation": [0, 0, 3], "children": [2]},
		{"children": [3]}, {"translation": [0, 1, 0]}]`)
}

func TestSkinnedPartStandsWhereItsJointsPutIt(t *testing.T) {
	m := load(t, newRig().glb())
	want := []mgl32.Vec3{{0, 0, 3}, {0, 1, 3}, {-1, 1, 3}, {0, 0, 3}, {-1, 1, 3}, {-1, 0, 3}}
	at, mesh, matrices := m.Parts[0].Node, m.Meshes[0], m.Matrices()
	skin := m.Skins[m.Nodes[at].Skin]
	for i, plain := range drawn(m) {
		var skinned mgl32.Vec3
		for k, joint := range mesh.Influences[i].Joints {
			moved := mgl32.TransformCoordinate(mesh.Vertices[i].Position, matrices[skin.Joints[joint]].Mul4(skin.InverseBind[joint]))
			skinned = skinned.Add(moved.Mul(mesh.Influences[i].Weights[k]))
		}
		assertNear(t, want[i], plain)
		assertNear(t, want[i], skinned)
		assert.Equal(t, mesh.Vertices[i].Position, mesh.Targets[0].Positions[i])
	}
	assert.Equal(t, []float32{0.25}, m.Nodes[at].Weights)
	assert.Equal(t, []model.Clip{{Name: "wave", Key: "wave", Channels: []model.Channel{
		{Node: at, Property: model.Weights, Interpolation: model.Step, Times: []float32{0, 1}, Values: []float32{0, 1}},
	}}}, m.Clips)
}

func TestJointOutsideItsSkinIsRefused(t *testing.T) {
	_, err := Read("a", bytes.NewReader(newRig().set(`"skins": [{"joints": [2]}]`).glb()), nil)
	assert.ErrorContains(t, err, "joint 1 is out of range: its skin has 1")
}
