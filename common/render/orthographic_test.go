package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// topView returns a camera that looks straight down on the origin, and shows some metres from bottom to top.
func topView(metres float32) render.Camera {
	return render.Camera{Position: mgl32.Vec3{0, metres / 2, 0}, Pitch: -90, FieldOfView: 90, Near: 0.1, Far: 2000, OrthoDistance: metres / 2}
}

func TestOrthographic(t *testing.T) {
	l := newLab(t, 96, 64)
	l.Shadows.Resolution = 1024
	l.run("size does not depend on height, even above the camera", func(t *testing.T, l *lab) {
		l.Camera = topView(8) // 8 pixels a metre
		l.cube(mgl32.Vec3{-3, -40, 0}, mgl32.Vec3{2, 1, 2}, glowing(red))
		l.cube(mgl32.Vec3{3, 20, 0}, mgl32.Vec3{2, 1, 2}, glowing(green))
		var reds, greens int
		for _, pixel := range l.Light() {
			reds, greens = reds+int(render.BoolToFloat(pixel.X() > 0.9)), greens+int(render.BoolToFloat(pixel.Y() > 0.9))
		}
		assert.Equal(t, []int{256, 256}, []int{reds, greens})
		_, along := l.Index.Pick(l.ray(72, 32))
		assert.InDelta(t, 20.5, l.ray(72, 32).At(along).Y(), 0.01)
	})
	l.run("shadows agree with rays to the sun", func(t *testing.T, l *lab) {
		y := &yard{lab: l}
		y.sheet(origin, mgl32.Vec3{3000, 3000, 1}, quad{})
		y.setSun(40, 60)
		for _, metres := range []float32{20, 600} {
			l.Camera = topView(metres)
			y.addBox(mgl32.Vec3{0.4, 0.1, -0.3}.Mul(metres), white.Mul(metres/5))
			y.draw()
			var shadowed, wrong float32
			for i := range y.pixels {
				px, py := i%y.width, i/y.width
				if ray := y.ray(px, py); !y.blocked(ray) {
					want := y.blocked(geom.Ray{Origin: ray.At(-ray.Origin.Y() / ray.Direction.Y()), Direction: y.toSun.Mul(5000)})
					shadowed, wrong = shadowed+render.BoolToFloat(want), wrong+render.BoolToFloat(want != (y.lit(px, py) < 0.5))
				}
			}
			assert.Greater(t, shadowed, float32(100))
			assert.Less(t, wrong, shadowed/8, "Only the shadow's edge may differ, at %v m.", metres)
		}
	})
	l.run("no technique changes the picture", func(t *testing.T, l *lab) {
		l.town(200)
		front := topView(20)
		front.Position, front.Pitch = mgl32.Vec3{0.1, 2.1, 10}, 0
		for _, l.Camera = range []render.Camera{topView(41), front} {
			l.turnOff("frustum", "occlusion", "clusters", "shadowcache")
			want, different := l.Light(), 0
			l.turnOff()
			l.Draw(0)
			for i, pixel := range l.Light() {
				different += int(render.BoolToFloat(pixel.Sub(want[i]).Len() > 0.005))
			}
			assert.LessOrEqual(t, different, 2)
			assert.Less(t, l.counts().VisibleInstances, l.counts().Instances)
		}
	})
}
