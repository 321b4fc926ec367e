package anim_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/model"
)

func newRig(t testing.TB, m *model.Model) *anim.Rig {
	rig, err := anim.NewRig("a.glb", m)
	require.NoError(t, err)
	return rig
}

func pilgrim(t testing.TB) *model.Model {
	m, err := importer.Read(courtyard.Files(), courtyard.Pilgrim)
	require.NoError(t, err)
	return m
}

func plainNode(key string, parent int) model.Node {
	return model.Node{Key: key, Parent: parent, Transform: geom.Identity(), Skin: model.None}
}

// check compares each clip with the specification, before, between, at and after its keys,
// and sees that the bounds hold those poses, and blends of them with other clips'.
func check(t *testing.T, m *model.Model) {
	rig := newRig(t, m)
	var pose, other anim.Pose
	for i, clip := range rig.Clips {
		for k, share := range []float32{-0.2, 0, 0.13, 0.25, 0.37, 0.5, 0.71, 0.94, 1, 1.3} {
			now := share * clip.Duration
			rig.Sample(&pose, clip, now)
			rig.Place(&pose)
			for n, node := range m.Nodes {
				if moved, ok := rig.MovedNode(node.Key); ok {
					want, got := specMatrix(m, &m.Clips[i], n, float64(now)), pose.Matrices[moved].Mat4()
					require.InDeltaSlice(t, want[:], widen(got[:]), 2e-5*max(1, slices.Max(want[:]), -slices.Min(want[:])), "%s of %s at %v", node.Key, clip.Key, now)
				}
			}
			eachPart(m, rig, func(source model.Part, part *anim.Part) {
				want, node := specPositions(m, &m.Clips[i], source, float64(now)), specMatrix(m, &m.Clips[i], source.Node, float64(now))
				var worst, size float64
				for v, p := range deformed(part, &m.Meshes[source.Mesh], &pose) {
					worst, size = max(worst, mgl64.TransformCoordinate(mgl64.Vec3(widen(p[:])), node).Sub(want[v]).Len()), max(size, want[v].Len())
				}
				require.LessOrEqual(t, worst, 1e-4*size, "%s at %v", clip.Key, now)
			})
			for _, blend := range []float32{0, 0.4} {
				next := rig.Clips[(i+k)%len(rig.Clips)]
				rig.Sample(&other, next, next.Duration*float32(k)/7)
				pose.Blend(&other, blend)
				rig.Place(&pose)
				eachPart(m, rig, func(source model.Part, part *anim.Part) {
					box := part.Bounds
					for _, p := range deformed(part, &m.Meshes[source.Mesh], &pose) {
						box = box.Extend(p)
					}
					require.InEpsilon(t, part.Bounds.Size().Len(), box.Size().Len(), 1e-5, "%s at %v leaves its bounds", clip.Key, now)
				})
			}
		}
	}
}

func eachPart(m *model.Model, rig *anim.Rig, visit func(model.Part, *anim.Part)) {
	for _, source := range m.Parts {
		if part := rig.Part(m.Nodes[source.Node].Key, m.Meshes[source.Mesh].Key); part != nil {
			visit(source, part)
		}
	}
}

// randomModel has a tree of joints under a turned parent, and a skinned, morphing mesh at a node of its own.
// Each channel has one of the three interpolations. Swing says how far values stray from rest.
func randomModel(r *rand.Rand, swing float32) *model.Model {
	const joints, vertices = 5, 12
	some := func() float32 { return 2*r.Float32() - 1 }
	vector := func() mgl32.Vec3 { return mgl32.Vec3{some(), some(), some()} }
	place := func() geom.Transform {
		return geom.Transform{Position: vector(), Rotation: mgl32.Quat{W: some(), V: vector()}.Normalize(), Scale: vector().Mul(0.3).Add(mgl32.Vec3{1, 1, 1})}
	}
	m := &model.Model{Nodes: []model.Node{plainNode("mesh", model.None), plainNode("parent", model.None)}, Skins: make([]model.Skin, 1), Parts: make([]model.Part, 1)}
	m.Nodes[0].Skin, m.Nodes[0].Weights = 0, []float32{0.2, 0}
	for i := range joints {
		m.Nodes = append(m.Nodes, plainNode(fmt.Sprint(i), 1+r.IntN(i+1)))
		m.Skins[0].Joints, m.Skins[0].InverseBind = append(m.Skins[0].Joints, 2+i), append(m.Skins[0].InverseBind, place().Matrix())
	}
	for i := range m.Nodes {
		m.Nodes[i].Transform = place()
	}
	mesh := model.Mesh{Key: "m", Targets: make([]model.MorphTarget, 2)}
	for range vertices {
		share := float32(r.IntN(3)) / 2
		mesh.Vertices = append(mesh.Vertices, model.Vertex{Position: vector().Mul(0.05)})
		mesh.Influences = append(mesh.Influences, model.Influence{Joints: [4]uint16{uint16(r.IntN(joints)), 0, uint16(r.IntN(joints))}, Weights: mgl32.Vec4{share, 0, 1 - share}})
		for i := range mesh.Targets {
			mesh.Targets[i].Positions = append(mesh.Targets[i].Positions, vector().Mul(0.05))
		}
	}
	m.Meshes = []model.Mesh{mesh}

	channel := func(node int, property model.Property, rest []float32) model.Channel {
		c := model.Channel{Node: node, Property: property, Interpolation: model.Interpolation(r.IntN(3))}
		for now := r.Float32(); len(c.Times) == 0 || r.IntN(4) > 0; now += 0.1 + r.Float32() {
			c.Times = append(c.Times, now)
			scales := []float32{1}
			if c.Interpolation == model.CubicSpline {
				scales = []float32{0, 1, 0}
			} else if property == model.Rotation && r.IntN(2) == 0 {
				scales[0] = -1
			}
			for _, scale := range scales {
				for _, value := range rest {
					c.Values = append(c.Values, scale*value+swing*some())
				}
			}
		}
		return c
	}
	for i := range 3 {
		clip := model.Clip{Key: fmt.Sprint(i), Channels: []model.Channel{channel(0, model.Weights, m.Nodes[0].Weights)}}
		for node := 1; node < len(m.Nodes); node++ {
			at := m.Nodes[node].Transform
			for property, rest := range [][]float32{at.Position[:], append(at.Rotation.V[:], at.Rotation.W), at.Scale[:]} {
				if r.IntN(4) == 0 {
					clip.Channels = append(clip.Channels, channel(node, model.Property(property), rest))
				}
			}
		}
		m.Clips = append(m.Clips, clip)
	}
	return m
}

func TestRandomRigsFollowTheSpecification(t *testing.T) {
	for seed := range uint64(150) {
		check(t, randomModel(rand.New(rand.NewPCG(seed, 0)), []float32{0.03, 0.2, 1}[seed%3]))
	}
}

func TestThePilgrim(t *testing.T) {
	m := pilgrim(t)
	check(t, m)
	rig := newRig(t, m)
	assert.Empty(t, m.Warnings)
	require.Len(t, rig.Parts, 1)
	assert.Len(t, rig.Parts[0].Joints, 22)
	assert.Less(t, rig.Parts[0].Bounds.Size().Len(), 2.2*m.Bounds().Size().Len(), "bounds must still be worth culling by")

	var pose anim.Pose
	foot, _ := rig.MovedNode("left foot")
	onGround := func(seconds float32) []float32 {
		rig.Sample(&pose, rig.Clip("walk"), seconds)
		rig.Place(&pose)
		at := pose.Matrices[foot].Apply(mgl32.Vec3{}).Add(mgl32.Vec3{0, 0, courtyard.PilgrimPace * seconds})
		return at[:]
	}
	for _, seconds := range []float32{0.1, 0.22, 0.4} {
		assert.InDeltaSlice(t, onGround(0), onGround(seconds), 0.005, "a foot that is down stays where it is")
	}
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		rig.Sample(&pose, rig.Clip("wave"), 1)
		pose.Blend(&pose, 0.5)
		rig.Place(&pose)
	}))
}

func TestRealModelsFollowTheSpecification(t *testing.T) {
	folder := os.Getenv("CAIRN_MODELS")
	if folder == "" {
		t.Skip("CAIRN_MODELS is not set")
	}
	for _, name := range []string{
		"gltf/Fox/Fox.glb", "gltf/CesiumMan/CesiumMan.glb", "gltf/RiggedFigure/RiggedFigure.gltf", "gltf/SimpleSkin/SimpleSkin.gltf",
		"gltf/InterpolationTest/InterpolationTest.glb", "gltf/BoxAnimated/BoxAnimated.glb", "gltf/AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf",
		"fbx/blender_279_sausage_7400_binary/blender_279_sausage_7400_binary.fbx",
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			if _, err := exec.LookPath("assimp"); err != nil && filepath.Ext(name) == ".fbx" {
				t.Skip("assimp is not installed")
			}
			m, err := importer.Open(filepath.Join(folder, name))
			require.NoError(t, err)
			require.NotEmpty(t, m.Clips)
			require.NotEmpty(t, m.Clips[0].Channels)
			check(t, m)
			for _, mesh := range m.Meshes {
				for _, i := range mesh.Influences {
					require.InDelta(t, 1, i.Weights[0]+i.Weights[1]+i.Weights[2]+i.Weights[3], 1e-6)
				}
			}
		})
	}
}

func TestRotationTakesTheShortWay(t *testing.T) {
	about := func(degrees float64) []float32 {
		sin, cos := math.Sincos(mgl64.DegToRad(degrees / 2))
		return []float32{0, float32(sin), 0, float32(cos)}
	}
	for _, c := range []struct{ from, to, halfway float64 }{{170, -170, 180}, {100, -100, 180}, {40, 400, 40}, {0, 90, 45}} {
		rig := newRig(t, &model.Model{Nodes: []model.Node{plainNode("a", model.None)}, Clips: []model.Clip{{Channels: []model.Channel{
			{Property: model.Rotation, Times: []float32{0, 2}, Values: append(about(c.from), about(c.to)...)},
		}}}})
		var sampled, start, end anim.Pose
		rig.Sample(&sampled, rig.Clips[0], 1)
		rig.Sample(&start, rig.Clips[0], 0)
		rig.Sample(&end, rig.Clips[0], 2)
		start.Blend(&end, 0.5)
		want := mgl32.HomogRotate3DY(mgl32.DegToRad(float32(c.halfway)))
		for _, got := range []mgl32.Mat4{sampled.Local(0).Matrix(), start.Local(0).Matrix()} {
			assert.InDeltaSlice(t, want[:], got[:], 1e-6, "%v", c)
		}
	}
}

func TestOddClipsStillGiveAPose(t *testing.T) {
	rig := newRig(t, &model.Model{Nodes: []model.Node{plainNode("a", model.None)}, Clips: []model.Clip{
		{Key: "empty"},
		{Key: "short", Channels: []model.Channel{{Times: []float32{0, 1}, Values: []float32{1, 2, 3}}}},
		{Key: "no length", Channels: []model.Channel{{Property: model.Rotation, Times: []float32{0, 1}, Values: make([]float32, 8)}}},
		{Key: "jump", Channels: []model.Channel{{Times: []float32{0, 0.5, 0.5, 1}, Values: []float32{5, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0}}}},
	}})
	var pose anim.Pose
	for _, key := range []string{"empty", "short", "no length", "jump", "missing"} {
		rig.Sample(&pose, rig.Clip(key), 0.5)
		assert.Equal(t, geom.Identity(), pose.Local(0), key)
	}
}

// chain has a mesh at each of so many nodes, with a vertex on each joint of one long chain.
func chain(joints, parts int) *model.Model {
	m := &model.Model{Skins: make([]model.Skin, 1), Meshes: []model.Mesh{{Vertices: make([]model.Vertex, joints)}}}
	for i := range joints {
		m.Nodes = append(m.Nodes, plainNode(fmt.Sprint(i), i-1))
		m.Skins[0].Joints, m.Skins[0].InverseBind = append(m.Skins[0].Joints, i), append(m.Skins[0].InverseBind, mgl32.Ident4())
		m.Meshes[0].Influences = append(m.Meshes[0].Influences, model.Influence{Joints: [4]uint16{uint16(i)}, Weights: mgl32.Vec4{1}})
	}
	for i := range parts {
		m.Parts, m.Nodes = append(m.Parts, model.Part{Node: len(m.Nodes)}), append(m.Nodes, plainNode(fmt.Sprint("part", i), model.None))
		m.Nodes[len(m.Nodes)-1].Skin = 0
	}
	return m
}

func TestWhatIsTooLargeIsRefused(t *testing.T) {
	assert.Len(t, newRig(t, chain(50, 100)).Parts, 100)

	wide := chain(1<<15, 40)
	for i := range wide.Nodes {
		wide.Nodes[i].Parent = model.None
	}
	_, err := anim.NewRig("a.glb", wide)
	require.EqualError(t, err, "a.glb: it is too large to animate: its meshes have more than 1048576 joints in all")

	huge := chain(3, 1)
	for node := range 3 {
		huge.Clips = append(huge.Clips, model.Clip{Channels: []model.Channel{
			{Node: node, Property: model.Scale, Times: []float32{0}, Values: []float32{1e18, 1, 1}},
			{Node: node, Times: []float32{0}, Values: []float32{1e18, 0, 0}},
		}})
	}
	_, err = anim.NewRig("a.glb", huge)
	require.ErrorContains(t, err, "out of range")
}

func BenchmarkPose(b *testing.B) {
	rig := newRig(b, pilgrim(b))
	part, joints := rig.Parts[0], make([]anim.Affine, len(rig.Parts[0].Joints))
	var pose anim.Pose
	for i := 0; b.Loop(); i++ {
		rig.Sample(&pose, rig.Clips[0], float32(i*37%80)/100)
		rig.Place(&pose)
		for j, node := range part.Joints {
			joints[j].SetProduct(&pose.Matrices[node], &part.InverseBind[j])
		}
	}
}
