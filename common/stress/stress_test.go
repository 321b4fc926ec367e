package stress_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/stress"
)

var (
	scenes = map[string]func(int) stress.Scene{"field": stress.Field, "swarm": stress.Swarm, "city": stress.City}
	counts = []int{1, 2, 3, 5, 17, 99, 100, 101, 250, 401, 1000, 10_007}

	unitCube = geom.Box{Min: mgl32.Vec3{-0.5, -0.5, -0.5}, Max: mgl32.Vec3{0.5, 0.5, 0.5}}
)

// meshes imports the mesh of each kind, and checks its material on the way.
func meshes(t *testing.T, scene stress.Scene) []model.Mesh {
	t.Helper()
	var found []model.Mesh
	for _, kind := range scene.Kinds {
		source, err := importer.Read(courtyard.Files(), kind.Material.File)
		require.NoError(t, err)
		i := slices.IndexFunc(source.Materials, func(m model.Material) bool { return m.Key == kind.Material.Key })
		require.NotEqual(t, -1, i, kind.Material)
		assert.Equal(t, model.Opaque, source.Materials[i].Alpha)

		source, err = importer.Read(courtyard.Files(), kind.Mesh.File)
		require.NoError(t, err)
		require.Len(t, source.Meshes, 1, kind.Mesh)
		require.Equal(t, kind.Mesh.Key, source.Meshes[0].Key)
		found = append(found, source.Meshes[0])
	}
	return found
}

func viewProjection(s stress.Scene, aspect float32) mgl32.Mat4 {
	view := mgl32.HomogRotate3DX(mgl32.DegToRad(-s.Pitch)).Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(s.Yaw))).
		Mul4(mgl32.Translate3D(-s.Eye.X(), -s.Eye.Y(), -s.Eye.Z()))
	return geom.Perspective(mgl32.DegToRad(60), aspect, 0.1, s.Far).Mul4(view)
}

func inView(frustum *geom.Frustum, box geom.Box) bool {
	return !slices.ContainsFunc(frustum[:], func(p geom.Plane) bool { return !p.Holds(&box) })
}

func TestScenesHaveTheirCountAndNeverChange(t *testing.T) {
	for name, build := range scenes {
		for _, count := range append(counts, 0) {
			scene, want := build(count), count
			if name == "city" {
				want++ // the ground
			}
			objects := slices.Collect(scene.Objects)
			assert.Equal(t, want, len(objects), name)
			assert.True(t, slices.Equal(objects, slices.Collect(scene.Objects)), "%s of %d", name, count)
			assert.InDelta(t, 1, scene.Sun.Len(), 1e-5)
		}
		for _, stop := range []int{0, 150} { // an iterator that carries on after a break panics
			for range build(1000).Objects {
				if stop--; stop < 0 {
					break
				}
			}
		}
	}
}

func TestObjectsAreNotKept(t *testing.T) {
	for name, build := range scenes {
		assert.Less(t, testing.AllocsPerRun(1, func() {
			for range build(10_000).Objects {
			}
		}), 100.0, name)
	}
}

func TestCubesUseFourMaterials(t *testing.T) {
	for _, scene := range []stress.Scene{stress.Field(1000), stress.Swarm(1000)} {
		for _, mesh := range meshes(t, scene) {
			assert.Len(t, mesh.Indices, 3*12)
		}
		used := map[stress.Part]bool{}
		for o := range scene.Objects {
			used[scene.Kinds[o.Kind].Material] = true
		}
		assert.Len(t, used, 4)
	}
}

func TestCubesStayInView(t *testing.T) {
	for _, count := range append(counts, 30, 50, 70, 130, 170) {
		for _, scene := range []stress.Scene{stress.Field(count), stress.Swarm(count)} {
			frustum := geom.FrustumOf(viewProjection(scene, 4.0/3))
			for degrees := float32(0); degrees == 0 || scene.Moving && degrees < 360; degrees += 20 {
				turn := mgl32.HomogRotate3DY(mgl32.DegToRad(degrees))
				for o := range scene.Objects {
					if !inView(&frustum, unitCube.Transformed(turn.Mul4(o.Transform.Matrix()))) {
						require.Fail(t, "out of view", "%v of %d, turned by %v", o.Transform.Position, count, degrees)
					}
				}
			}
		}
	}
}

func TestFieldFillsMostOfThePicture(t *testing.T) {
	const columns, rows = 64, 36
	scene, covered := stress.Field(50_000), map[[2]int]bool{}
	camera := viewProjection(scene, 16.0/9)
	for o := range scene.Objects {
		at, _ := geom.Project(camera, o.Transform.Position)
		covered[[2]int{int(at.X() * columns), int(at.Y() * rows)}] = true
	}
	assert.Greater(t, float64(len(covered))/(columns*rows), 0.5)
}

func TestEveryCubeOfTheFieldShowsItsTop(t *testing.T) {
	scene := stress.Field(1500)
	var boxes []geom.Box
	for o := range scene.Objects {
		boxes = append(boxes, unitCube.Transformed(o.Transform.Matrix()))
	}
	for i, box := range boxes {
		top := mgl32.Vec3{box.Center().X(), box.Max.Y(), box.Center().Z()}
		ray := geom.Ray{Origin: top, Direction: geom.Normalize(scene.Eye.Sub(top))}
		for k, other := range boxes {
			if _, hit := ray.HitBox(other); hit && k != i {
				require.Fail(t, "hidden", "cube %d is behind cube %d", i, k)
			}
		}
	}
}

func TestCityIsAsDefined(t *testing.T) {
	const side, spacing = 10, 30 // blocks; metres
	scene := stress.City(side * side * 100)
	shapes, objects := meshes(t, scene), slices.Collect(scene.Objects)
	bounds := func(o stress.Object) geom.Box { return shapes[o.Kind].Bounds.Transformed(o.Transform.Matrix()) }
	assert.InDelta(t, math.Sqrt(0.5), scene.Sun.Y(), 1e-5)
	assert.False(t, scene.Kinds[objects[0].Kind].CastsShadow)
	assert.Greater(t, scene.Far, bounds(objects[0]).Max.Len())

	cells := map[[2]float32]bool{}
	for block := range slices.Chunk(objects[1:], 100) {
		middle := block[0].Transform.Position
		cells[[2]float32{middle.X(), middle.Z()}] = true
		assert.InDelta(t, 35, bounds(block[0]).Max.Y(), 25)
		mix := map[int]int{}
		for _, prop := range block[1:] {
			offset := prop.Transform.Position.Sub(middle)
			require.InDelta(t, 8, max(mgl32.Abs(offset.X()), mgl32.Abs(offset.Z())), 1.8, "between the wall and the kerb")
			require.InDelta(t, 0.1, bounds(prop).Min.Y(), 0.25, "on the pavement")
			mix[len(shapes[prop.Kind].Indices)/3]++
		}
		require.Equal(t, map[int]int{12: 16, 30: 40, 56: 7, 84: 8, 104: 4, 108: 6, 150: 6, 244: 4, 498: 8}, mix, "as the documentation says")
	}
	for i := range side * side {
		assert.Contains(t, cells, [2]float32{spacing * (float32(i%side) - 4.5), spacing * (float32(i/side) - 4.5)})
	}
	for _, shape := range shapes {
		assert.LessOrEqual(t, len(shape.Indices)/3, 500, shape.Key)
	}
}

func TestAHandfulOfLightsReachAPoint(t *testing.T) {
	for name, area := range map[string]geom.Box{
		"field": stress.Field(1).Area,
		"city":  stress.City(1_000_000).Area,
		"room":  {Max: mgl32.Vec3{10, 10, 10}},
		"plane": {Max: mgl32.Vec3{30, 0, 10}},
	} {
		for _, count := range []int{1, 16, 300, 4096} {
			lights := slices.Collect(stress.Lights(count, area))
			require.Len(t, lights, count)
			const steps = 9
			var reached, most, dark int
			for i := range steps * steps {
				size := area.Size()
				point := area.Min.Add(mgl32.Vec3{size.X() * (float32(i%steps) + 0.5) / steps, size.Y() / 2, size.Z() * (float32(i/steps) + 0.5) / steps})
				here := 0
				for _, light := range lights {
					if light.Position.Sub(point).Len() < light.Range {
						here++
					}
				}
				reached, most, dark = reached+here, max(most, here), dark+max(1-here, 0)
			}
			label := fmt.Sprintf("%d in the %s", count, name)
			assert.InDelta(t, min(count, 5), float64(reached)/(steps*steps), 2, label)
			assert.LessOrEqual(t, most, 14, label)
			assert.LessOrEqual(t, dark, 1, label)
			for _, light := range lights {
				require.Equal(t, area, area.Extend(light.Position), label)
			}
		}
	}
}

func BenchmarkMillion(b *testing.B) {
	for name, build := range scenes {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for range build(1_000_000).Objects {
				}
			}
		})
	}
}
