package editor

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
)

// Camera is the view that the scene is drawn from. A pointer to any struct with
// the same fields converts to a pointer to it.
type Camera struct {
	Position    mgl32.Vec3
	Yaw         float32 // degrees to the right of -Z
	Pitch       float32 // degrees above the horizon
	FieldOfView float32 // degrees from bottom to top
	Near, Far   float32 // metres
}

// Lens is what a camera entity sees with. It converts as [Camera] does.
type Lens struct {
	FieldOfView float32
	Near, Far   float32
}

func (c *Camera) rotation() mgl32.Quat { return fromEuler(mgl32.Vec3{c.Pitch, -c.Yaw, 0}) }

func (c *Camera) forward() mgl32.Vec3 { return c.rotation().Rotate(mgl32.Vec3{0, 0, -1}) }

func (c *Camera) view() mgl32.Mat4 {
	return c.rotation().Conjugate().Mat4().Mul4(mgl32.Translate3D(c.Position.Mul(-1).Elem()))
}

// adoptCamera finds the camera in the configuration.
func (e *Editor) adoptCamera() {
	e.orthoDistance, e.grid.orthographic = new(float32), true
	if c := e.EngineCamera; c != nil {
		// The engine's camera begins with the fields of ours, which a test checks. Go converts only pointers to equal structs.
		e.Camera, e.orthoDistance = (*Camera)(unsafe.Pointer(c)), &c.OrthoDistance
	}
}

func (e *Editor) orthographic() bool { return *e.orthoDistance > 0 }

// eye returns the camera that the picture is drawn with.
func (e *Editor) eye() render.Camera {
	c := e.Camera
	return render.Camera{
		Position: c.Position, Yaw: c.Yaw, Pitch: c.Pitch, FieldOfView: c.FieldOfView, Near: c.Near, Far: c.Far, OrthoDistance: *e.orthoDistance,
	}.ForDrawing()
}

// project returns the matrix from the world to the picture.
func (e *Editor) project() mgl32.Mat4 {
	eye := e.eye()
	return eye.WorldToClip(e.size.X / e.size.Y)
}

// eyeFor returns where the line of sight to a place begins.
func (e *Editor) eyeFor(place mgl32.Vec3) mgl32.Vec3 {
	if eye := e.eye(); eye.Orthographic() {
		return place.Sub(eye.Forward().Mul(place.Sub(eye.Position).Dot(eye.Forward())))
	}
	return e.Camera.Position
}

// apparentDistance returns the distance from which a place looks as large as it does.
func (e *Editor) apparentDistance(place mgl32.Vec3) float32 {
	if e.orthographic() {
		return max(*e.orthoDistance, e.Camera.Near)
	}
	return place.Sub(e.Camera.Position).Len()
}

// gizmoCamera returns ImGuizmo's matrices for a gizmo at a place, and the depth at which the gizmo has its size.
// ImGuizmo wants OpenGL's projection: finite, with Y up and depth not reversed.
func (e *Editor) gizmoCamera(place mgl32.Vec3) (view, projection mgl32.Mat4, depth float32) {
	const near, far = 0.01, 100 // These are fractions of the depth.
	eye, aspect := e.eye(), e.size.X/e.size.Y
	view = eye.View()
	imguizmo.SetOrthographic(eye.Orthographic())
	if half := eye.HalfHeight(0); eye.Orthographic() {
		return view, mgl32.Ortho(-half*aspect, half*aspect, -half, half, eye.Near, eye.Far), e.apparentDistance(place)
	}
	depth = -view.Mul4x1(place.Vec4(1)).Z()
	ahead := max(depth, eye.Near)
	return view, mgl32.Perspective(mgl32.DegToRad(eye.FieldOfView), aspect, ahead*near, ahead*far), depth
}

// toScreen returns the pixel of a point in the world, unless it is behind the camera.
func (e *Editor) toScreen(point mgl32.Vec3) (imgui.Vec2, bool) {
	at, ok := geom.Project(e.viewProjection, point)
	return imgui.Vec2{X: at.X() * e.size.X, Y: at.Y() * e.size.Y}, ok && (at.Z() <= 1 || !e.orthographic())
}

// selectionBounds returns the box round the selection's meshes. A selected entity with no mesh under it counts as a point.
func (e *Editor) selectionBounds() geom.Box {
	all := geom.EmptyBox()
	for _, id := range e.Document.TopmostSelected() {
		box := geom.EmptyBox()
		for part := range e.world.Subtree(id) {
			if bounds, ok := e.Bounds(part); ok {
				box = box.Union(bounds)
			}
		}
		if origin := e.world.Matrix(id).Col(3).Vec3(); box.Empty() {
			box = geom.Box{Min: origin, Max: origin}
		}
		all = all.Union(box)
	}
	return all
}

// frameSelection backs the camera along its own axis until all of the selection is in view.
func (e *Editor) frameSelection() {
	const margin, bareRadius = 1.5, 1 // the second is in metres, for what has no size
	box := e.selectionBounds()
	if box.Empty() {
		return
	}
	e.leaveCamera()
	radius := cmp.Or(box.Size().Len()/2, bareRadius)
	distance := max(margin*radius/geom.Sin(mgl32.DegToRad(e.Camera.FieldOfView/2)), radius+2*e.Camera.Near)
	if e.orthographic() && finite(distance) {
		distance = mgl32.Clamp(distance, minOrthoDistance, maxOrthoDistance)
		*e.orthoDistance = distance
	}
	e.axisView.distance = distance
	e.moveCamera(box.Center().Sub(e.Camera.forward().Mul(distance)))
}

// through is the state of looking through a camera entity.
type through struct {
	id         entity.ID
	own, shown Camera // the user's view, and what was put in its place
}

func (e *Editor) toggleCamera(id entity.ID) {
	was := e.through.id
	if e.leaveCamera(); id != was && e.Lens(id) != nil {
		e.lookFreely()
		e.through = through{id, *e.Camera, *e.Camera}
	}
}

func (e *Editor) leaveCamera() {
	if e.through.id != entity.None {
		*e.Camera, e.through.id = e.through.own, entity.None
	}
}

// followCamera keeps the view on the camera entity, without its roll, until the user flies off.
func (e *Editor) followCamera() {
	t, c := &e.through, e.Camera
	const still = 0.01 // degrees
	lens := e.Lens(t.id)
	switch {
	case t.id == entity.None:
	case lens == nil:
		e.leaveCamera()
	case c.Position != t.shown.Position || mgl32.Abs(c.Yaw-t.shown.Yaw)+mgl32.Abs(c.Pitch-t.shown.Pitch) > still:
		t.own.Position, t.own.Yaw, t.own.Pitch = c.Position, c.Yaw, c.Pitch
		e.leaveCamera()
	default:
		matrix := e.world.Matrix(t.id)
		back := geom.Normalize(matrix.Col(2).Vec3())
		yaw, pitch := math.Atan2(float64(-back.X()), float64(back.Z())), math.Asin(float64(mgl32.Clamp(-back.Y(), -1, 1)))
		*c = Camera{
			matrix.Col(3).Vec3(), mgl32.RadToDeg(float32(yaw)), mgl32.Clamp(mgl32.RadToDeg(float32(pitch)), -maxPitch, maxPitch),
			lens.FieldOfView, lens.Near, max(lens.Far, 2*lens.Near),
		}
		t.shown = *c
	}
}

// viewTransform returns the transform of something at the eye, looking the same way.
func (e *Editor) viewTransform() geom.Transform {
	t := geom.At(e.Camera.Position)
	t.Rotation = e.Camera.rotation()
	return t
}

// cameraButtons end the inspector of an entity with a lens.
func (e *Editor) cameraButtons(id entity.ID) {
	if toggle("Look through", e.through.id == id, "See what this camera sees (V)") {
		e.toggleCamera(id)
	}
	imgui.SameLine()
	if toggle("Move to view", false, "Put this camera where you are") {
		if toParent, ok := geom.Inverse(e.world.Matrix(e.world.Parent(id))); ok {
			local := geom.Decompose(toParent.Mul4(e.viewTransform().Matrix()))
			e.Document.SetTransform(id, local)
		}
	}
}
