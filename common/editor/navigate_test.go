package editor

import (
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
)

func TestTheEnginesCameraBeginsWithTheEditors(t *testing.T) {
	for field := range reflect.TypeFor[Camera]().Fields() {
		assert.Equal(t, field, reflect.TypeFor[render.Camera]().Field(field.Index[0]))
	}
}

// newEngineRig returns a rig with the engine's camera, over a scene that has nothing to pick.
func newEngineRig(t *testing.T) (*rig, *render.Camera) {
	r, camera := newRig(t), new(render.NewCamera(mgl32.Vec3{3, 4, 10}, -15, -20))
	r.EngineCamera = camera
	r.adoptCamera()
	r.Pick = func(point mgl32.Vec2) (entity.ID, mgl32.Vec3) {
		return entity.None, camera.Ray(point, float32(width)/height).At(1)
	}
	r.frames(1)
	return r, camera
}

func (r *rig) assertShownAt(want mgl32.Vec2, point mgl32.Vec3) {
	r.t.Helper()
	got := r.pixelOf(point)
	assert.InDeltaSlice(r.t, want[:], got[:], 0.2)
}

func (r *rig) pixelOf(point mgl32.Vec3) mgl32.Vec2 {
	at, _ := geom.Project(r.EngineCamera.WorldToClip(float32(width)/height), point)
	return mgl32.Vec2{at.X() * width, at.Y() * height}
}

func (r *rig) dragWith(from, to mgl32.Vec2, keys ...input.Key) {
	r.send(input.Event{Kind: input.Move, Cursor: from})
	for _, key := range keys {
		r.send(input.Event{Kind: input.Press, Key: key})
	}
	r.send(input.Event{Kind: input.Move, Cursor: to})
	for _, key := range keys {
		r.send(input.Event{Kind: input.Release, Key: key})
	}
	r.frames(25) // past the time of a double click
}

func TestOrbitingAndPanning(t *testing.T) {
	r, camera := newEngineRig(t)
	from, to, box := mgl32.Vec2{500, 450}, mgl32.Vec2{600, 500}, mgl32.Vec3{1, 1, 0}
	ground := r.targetAt(mgl32.Vec2{from.X() / width, from.Y() / height})
	assert.Zero(t, ground.Y())
	r.dragWith(from, to, input.MouseMiddle)
	assert.InDeltaSlice(t, []float32{25, -40}, []float32{camera.Yaw, camera.Pitch}, 0.01)
	r.assertShownAt(from, ground)
	r.dragWith(from, to, input.KeyLeftShift, input.MouseMiddle)
	r.assertShownAt(to, ground)

	id := r.spawn(entity.None, "Box", geom.At(box))
	r.Document.Select(id)
	r.click("button/Frame")
	distance := camera.Position.Sub(box).Len()
	r.dragWith(mgl32.Vec2{width / 2, height / 2}, to, input.KeyLeftAlt, input.MouseLeft) // It begins on the gizmo.
	r.assertShownAt(mgl32.Vec2{width / 2, height / 2}, box)
	assert.InDelta(t, distance, camera.Position.Sub(box).Len(), 0.001)
	assert.InDelta(t, 9, camera.Yaw, 0.01)
	assert.Equal(t, id, r.Document.Selected())
	assert.Empty(t, r.Document.UndoLabel())
}

func TestOrthographicViews(t *testing.T) {
	r, camera := newEngineRig(t)
	id := r.spawn(entity.None, "Box", geom.At(mgl32.Vec3{1, 0, 0}))
	r.Document.Select(id)
	for i, s := range sides {
		r.lookFrom(&sides[i])
		r.frames(1)
		assert.InDelta(t, -s.sign, camera.Forward()[s.axis], 1e-6, s.name)
		assert.True(t, camera.Orthographic(), s.name)
	}
	r.click("compass/Top", "compass/Top")
	assert.EqualValues(t, 90, camera.Pitch, "A second click goes to the opposite side.")
	r.click("menu/View", "item/Look from", "item/Top")
	r.assertShownAt(mgl32.Vec2{width / 2, height / 2}, mgl32.Vec3{1, 3, 0})

	point, before := mgl32.Vec3{3, -2, 1}, camera.OrthoDistance
	cursor := r.pixelOf(point)
	r.send(input.Event{Kind: input.Move, Cursor: cursor}, input.Event{Kind: input.Scroll, Wheel: mgl32.Vec2{0, 2}})
	assert.InDelta(t, before*0.85*0.85, camera.OrthoDistance, 1e-4)
	r.assertShownAt(cursor, point)
	r.dragWith(cursor, cursor.Add(mgl32.Vec2{30, -20}), input.MouseRight)
	r.assertShownAt(cursor.Add(mgl32.Vec2{30, -20}), point)

	arm := r.at("gizmo/x")
	r.drag(arm, arm.Add(r.pixelOf(mgl32.Vec3{2, 0, 0}).Sub(r.pixelOf(mgl32.Vec3{}))))
	moved := r.Document.Transform(id).Position
	assert.InDeltaSlice(t, []float32{3, 0, 0}, moved[:], 0.03)

	top := *camera
	r.Document.Play()
	r.frames(2)
	assert.False(t, camera.Orthographic() || r.showsGrid())
	r.Document.Stop()
	r.frames(2)
	assert.Equal(t, top, *camera)
	r.click("compass/perspective")
	assert.Equal(t, []float32{-15, -20, 0}, []float32{camera.Yaw, camera.Pitch, camera.OrthoDistance})
}

func TestAProgramWithItsOwnCameraGetsAxisViewsInPerspective(t *testing.T) {
	r := newRig(t)
	r.click("compass/Top")
	assert.EqualValues(t, -maxPitch, r.Camera.Pitch)
	assert.False(t, r.orthographic())
}

func TestNewThingsLandOnTheGround(t *testing.T) {
	r, camera := newEngineRig(t)
	for _, camera.Pitch = range []float32{-60, 0, 60} {
		assert.Zero(t, r.Spot().Y())
	}
	r.click("compass/Front")
	assert.Zero(t, r.Spot().Y())
}

func TestGrid(t *testing.T) {
	const size = 200
	r, _ := newEngineRig(t)
	l := enginetest.New(t, size, size)
	l.OnView(r.addGrid)
	l.ApplyQueues()
	l.Camera = render.Camera{Position: mgl32.Vec3{0.025, 5, 0.025}, Pitch: -90, FieldOfView: 90, Near: 0.1, Far: 100, OrthoDistance: 5}
	row := l.Light()[110*size:][:size] // The picture has 20 pixels a metre, and the origin is in pixel 99.
	for x, pixel := range row {
		if x < 97 || x > 101 {
			assert.Equal(t, x%20 == 19, pixel.X() > 0.005, "pixel %d", x)
		}
	}
	assert.Greater(t, row[99].Z(), 5*row[99].X(), "The Z axis is blue.")

	l.Camera = render.NewCamera(mgl32.Vec3{0.3, 1.7, 5}, 20, -10)
	bare, black := l.Light(), engine.Style{Tint: mgl32.Vec4{0, 0, 0, 1}}
	require.NotEqual(t, make([]mgl32.Vec3, size*size/2), bare[size*size/2:])
	l.Box(mgl32.Vec3{-300, -1, -300}, mgl32.Vec3{300, 0, 300}, black)
	require.Equal(t, bare, l.Light(), "A floor at height 0 hides no part of the grid.")
	l.Box(mgl32.Vec3{-300, -1, -300}, mgl32.Vec3{300, 0.05, 300}, black)
	assert.Equal(t, make([]mgl32.Vec3, size*size/2), l.Light()[size*size/2:], "A higher floor hides it.")
}
