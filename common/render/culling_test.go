package render_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// town spawns a floor with buildings on it, which hide many small boxes, under a sun and some lamps.
func (l *lab) town(small int) {
	r := rand.New(rand.NewPCG(8, 8))
	l.Wall(mgl32.Vec3{-60, -1, -60}, mgl32.Vec3{60, 0, 60}, white)
	for i := range 36 {
		corner := mgl32.Vec3{float32(i%6)*14 - 39, 0, float32(i/6)*14 - 39}
		l.Wall(corner, corner.Add(mgl32.Vec3{8, 4 + 10*r.Float32(), 8}), white.Mul(0.5))
	}
	for i := range small {
		data, at := l.Kinds.MeshRenderer.Initial(), scatter(r, 40)
		data.Tint, data.CastsShadow, at[1] = white.Add(scatter(r, 1)).Mul(0.5).Vec4(1), i%5 != 0, 3*r.Float32()
		l.Spawn(entity.None, pose(at, scatter(r, 2), 360*r.Float32(), scatter(r, 1).Normalize()), engine.With(l.Assets.MeshRenderer(data)))
	}
	l.Sun(mgl32.Vec3{1, -1, 0.4})
	for range 40 {
		at, falloff := scatter(r, 30), render.Falloff{Range: 3 + 9*r.Float32(), Constant: 1}
		at[1] = 2
		light := render.SpotLight{LightColor: render.White(0.5), Falloff: falloff, InnerCone: 20, OuterCone: 30 + 150*r.Float32()}
		l.Spawn(entity.None, geom.Facing(at, scatter(r, 1)), engine.With(light))
	}
}

// Each camera follows a frame from somewhere else, so the early phase always starts from a stale visible set.
func noTechniqueChangesThePicture(t *testing.T, l *lab) {
	l.town(300)
	var want [][]mgl32.Vec3
	var drawn []int
	for _, off := range [][]string{{"frustum", "occlusion", "clusters"}, {"occlusion", "clusters"}, {"frustum"}, nil} {
		l.turnOff(off...)
		for i, camera := range []render.Camera{
			render.NewCamera(mgl32.Vec3{0, 1.7, 0}, 0, 5), render.NewCamera(mgl32.Vec3{1, 1.7, -6}, 170, -10),
			render.NewCamera(mgl32.Vec3{-40, 70, 30}, 50, -50), render.NewCamera(mgl32.Vec3{2.8, 0.4, 14}, 100, 20),
		} {
			l.Camera = camera
			got, different := l.Light(), 0
			if len(want) == i {
				want = append(want, got)
			}
			for pixel := range got {
				if got[pixel].Sub(want[i][pixel]).Len() > 0.005 {
					different++
				}
			}
			// Where two surfaces tie in depth, the order of drawing decides.
			assert.LessOrEqual(t, different, 2, "camera %d, with %v off", i, off)
		}
		l.Draw(0)
		drawn = append(drawn, l.counts().VisibleInstances)
	}
	assert.True(t, drawn[0] > drawn[1] && drawn[1] > drawn[3] && drawn[3] > 0, "Each technique must cull something: %v.", drawn)
}

func TestCullingOnAPictureWiderThanThePyramid(t *testing.T) {
	noTechniqueChangesThePicture(t, newLab(t, 601, 23))
}

func TestCulling(t *testing.T) {
	l := newLab(t, 161, 91)
	var indices, drawCounts []uint32
	var commands []render.DrawCommand
	l.OnView(func(v *render.View) {
		readBack(v, "visible indices", &indices)
		readBack(v, "commands", &commands)
		readBack(v, "draw counts", &drawCounts)
	})
	l.run("occlusion", occlusion) // first, since it counts on a view that has seen nothing
	l.run("no technique changes the picture", noTechniqueChangesThePicture)
	l.run("visible instances match the CPU", func(t *testing.T, l *lab) {
		l.town(2000)
		l.turnOff("occlusion")
		l.Debug.ShowShadowMap, *l.Switch("shadowcache") = true, false // Every tile is drawn.
		l.Look(mgl32.Vec3{0, 2, 9}, mgl32.Vec3{5, 0, 0})
		counts := l.counts()
		for i, view := range l.View().CullViews()[:render.CameraView+1] {
			volume := view.Volume()
			if i == render.CameraView {
				volume = render.Volume{geom.FrustumOf(l.Camera.WorldToClip(l.aspect()))}
				assert.Equal(t, view.Visible, counts.VisibleInstances)
			}
			var want, got []uint32
			for id, renderer := range entity.TableOf[engine.MeshRenderer](l.Entities).All() {
				box := renderer.Mesh.Value.Bounds.Transformed(l.Entities.Matrix(id))
				if volume[0].Touches(&box) && volume[1].Touches(&box) && (renderer.CastsShadow || i == render.CameraView) {
					batch, index := l.Instance(id)
					want = append(want, uint32(batch.First+index))
				}
			}
			for _, command := range view.Commands(commands, drawCounts) {
				assert.NotZero(t, command.InstanceCount, "The commands are compacted.")
				got = append(got, indices[command.FirstInstance:][:command.InstanceCount]...)
			}
			slices.Sort(want)
			slices.Sort(got)
			assert.Equal(t, want, got, view.Name)
			assert.Equal(t, len(want), view.Visible, view.Name)
			assert.True(t, len(want) > 5 && len(want) < 1900, "%s must hold some instances and not all, but holds %d.", view.Name, len(want))
		}
	})
}

func occlusion(t *testing.T, l *lab) {
	front := render.NewCamera(mgl32.Vec3{0, 0, 10}, 0, 0)
	l.Camera = front
	wall := l.cube(mgl32.Vec3{0, 0, 3}, mgl32.Vec3{6, 6, 0.1}, glowing(blue))
	for z := range 100 {
		l.cube(forward.Mul(float32(z)), white, glowing(red))
	}
	expect := func(color mgl32.Vec3, early, late int) {
		t.Helper()
		l.expect(color)
		views := l.View().CullViews()[render.CameraView:]
		assert.Equal(t, []int{early + late, early, late}, []int{l.counts().VisibleInstances, views[0].Visible, views[1].Visible})
	}
	expect(blue, 0, 101)
	expect(blue, 101, 0)
	expect(blue, 1, 0)

	l.Debug.FreezeCulling, l.Camera = true, render.NewCamera(mgl32.Vec3{10, 0, 0}, -90, 0)
	expect(black, 1, 0) // from the side, what the frozen camera cannot see is not there
	l.View().List.CullCamera.FieldOfView++
	expect(red, 101, 0) // the pyramid is of another view now, so it must not be used
	l.Debug.FreezeCulling = false
	l.expect(red)

	l.Camera = front
	l.Draw(0)
	expect(blue, 1, 0)
	l.Remove(wall)
	l.expect(red) // what comes into sight is drawn in the same frame
}
