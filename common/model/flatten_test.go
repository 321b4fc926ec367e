package model_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

func TestFlattenKeepsFrontsInFront(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		normal := geom.Normalize(mgl32.Vec3{1, 1, 1})
		slope := model.Mesh{Indices: []uint32{0, 1, 2}, Bounds: geom.Box{Max: mgl32.Vec3{1, 1, 1}}, Vertices: []model.Vertex{
			{Position: mgl32.Vec3{1, 0, 0}, Normal: normal}, {Position: mgl32.Vec3{0, 1, 0}, Normal: normal}, {Position: mgl32.Vec3{0, 0, 1}, Normal: normal},
		}}
		place := geom.At(mgl32.Vec3{1, 2, 3})
		place.Rotation = mgl32.QuatRotate(rapid.Float32Range(0, 6).Draw(t, "angle"), geom.Up())
		place.Scale = mgl32.Vec3(rapid.SliceOfN(rapid.SampledFrom([]float32{-3, -1, 0.5, 2}), 3, 3).Draw(t, "scale"))
		m := &model.Model{Nodes: []model.Node{{Parent: model.None, Transform: place}}, Parts: []model.Part{{}}, Meshes: []model.Mesh{slope}}

		flat := m.Flatten()
		var corners [3]model.Vertex
		box := geom.EmptyBox()
		for i, index := range flat.Meshes[0].Indices {
			corners[i] = flat.Meshes[0].Vertices[index]
			box = box.Extend(corners[i].Position)
		}
		face := geom.Normalize(corners[1].Position.Sub(corners[0].Position).Cross(corners[2].Position.Sub(corners[0].Position)))
		assert.InDeltaSlice(t, face[:], corners[0].Normal[:], 1e-5)
		assert.Positive(t, face.Dot(corners[0].Position.Sub(place.Position)), "it still faces away from its origin")
		assert.Equal(t, box, m.Bounds())
		assert.Equal(t, []uint32{0, 1, 2}, slope.Indices, "the source is left alone")
		assert.Equal(t, normal, slope.Vertices[0].Normal)
	})
}

func TestTangentsFollowTheImageAcrossAMirror(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Two triangles share the Y axis, along which the image is folded.
		mesh := model.Mesh{Indices: []uint32{0, 2, 1, 0, 1, 3}, Influences: make([]model.Influence, 4)}
		for _, p := range []mgl32.Vec3{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}} {
			mesh.Vertices = append(mesh.Vertices, model.Vertex{Position: p, Normal: mgl32.Vec3{0, 0, 1}, UV: mgl32.Vec2{mgl32.Abs(p.X()), -p.Y()}})
		}
		angle := rapid.Float32Range(0, 6).Draw(t, "angle")
		mesh.GenerateTangents(model.Map{Scale: mgl32.Vec2{1, 1}, Rotation: angle})
		require.Len(t, mesh.Influences, 6)

		sin, cos := geom.Sin(angle), geom.Cos(angle)
		for corner, index := range mesh.Indices {
			side, v := float32(1-2*(corner/3)), mesh.Vertices[index]
			tangent := mgl32.Vec3{float32(v.Tangent[0]), float32(v.Tangent[1]), float32(v.Tangent[2])}.Mul(1.0 / math.MaxInt16)
			up := v.Normal.Cross(tangent).Mul(float32(v.Tangent[3]) / math.MaxInt16)
			assert.InDeltaSlice(t, []float32{side * cos, -sin, 0, side * sin, cos, 0}, slices.Concat(tangent[:], up[:]), 1e-3)
		}
	})
}

func TestTangentsAgreeWithMikkTSpace(t *testing.T) {
	// A lopsided tent with a warped image. The tangents are those of the reference implementation.
	var tent []model.Vertex
	for _, c := range [][5]float32{{0, 0, 1, 0.5, 0.5}, {2, 0, 0, 1, 0.7}, {1, 0.5, 0, 0.8, 0.1}, {-1, 1, 0, 0, 0.3}, {0, -3, 0, 0.2, 1}} {
		p := mgl32.Vec3(c[:3])
		tent = append(tent, model.Vertex{Position: p, Normal: p.Add(mgl32.Vec3{0, 0, 2}).Normalize(), UV: mgl32.Vec2(c[3:])})
	}
	want := [][]float32{{0.997, 0.081, 0, 1}, {0.649, 0.396, -0.649, 1}, {0.9, -0.105, -0.424, 1}, {0.83, -0.207, 0.518, 1}, {0.942, 0.187, 0.28, 1}}
	corners := []uint32{0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1}

	// It makes no difference whether triangles share their vertices.
	shared, apart := model.Mesh{Vertices: tent, Indices: slices.Clone(corners)}, model.Mesh{}
	for c, i := range corners {
		apart.Vertices, apart.Indices = append(apart.Vertices, tent[i]), append(apart.Indices, uint32(c))
	}
	for _, mesh := range []model.Mesh{shared, apart} {
		count := len(mesh.Vertices)
		mesh.GenerateTangents(model.Map{Scale: mgl32.Vec2{1, 1}})
		assert.Len(t, mesh.Vertices, count)
		for c, i := range mesh.Indices {
			for k, got := range mesh.Vertices[i].Tangent {
				assert.InDelta(t, want[corners[c]][k], float32(got)/math.MaxInt16, 1e-3)
			}
		}
	}
}

func TestTrianglesThatOnlyTouchKeepTheirOwnTangents(t *testing.T) {
	mesh := model.Mesh{Indices: []uint32{0, 1, 2, 0, 3, 4}}
	for _, c := range [][4]float32{{0, 0, 0, 0}, {1, 0, 1, 0}, {0, 1, 0, -1}, {-1, 0, 0, -1}, {0, -1, -1, 0}} {
		mesh.Vertices = append(mesh.Vertices, model.Vertex{Position: mgl32.Vec3{c[0], c[1]}, Normal: mgl32.Vec3{0, 0, 1}, UV: mgl32.Vec2(c[2:])})
	}
	mesh.GenerateTangents(model.Map{Scale: mgl32.Vec2{1, 1}})
	assert.Equal(t, [4]int16{math.MaxInt16, 0, 0, math.MaxInt16}, mesh.Vertices[mesh.Indices[0]].Tangent)
	assert.Equal(t, [4]int16{0, math.MaxInt16, 0, math.MaxInt16}, mesh.Vertices[mesh.Indices[3]].Tangent)
}

func TestAssignKeys(t *testing.T) {
	m := model.Model{Clips: []model.Clip{{Name: "run"}, {Name: "run"}, {Name: "run#2"}, {}, {}, {Name: "run", Key: "own"}}}
	m.AssignKeys()
	var keys []string
	for _, clip := range m.Clips {
		keys = append(keys, clip.Key)
	}
	assert.Equal(t, []string{"run", "run#3", "run#2", "clip", "clip#2", "own"}, keys)
}
