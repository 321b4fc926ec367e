package level

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/restpose"
)

// PlayerStart is the component that marks where the player's feet are when a level begins. The player faces its -Z axis.
type PlayerStart struct{}

func registerStart(s *engine.Scene) {
	s.Describe(edit.Register(s.Document, "player_start", PlayerStart{}), engine.ComponentInfo{Icon: engine.FlagIcon, MenuItem: "Player start"})
	s.AddSystem(engine.BeforeDraw, func(float32) { outlineStarts(s) })
}

// outlineStarts draws an arrow the way that each player start faces, while the scene is being edited.
func outlineStarts(s *engine.Scene) {
	if editor, ok := engine.Find[engine.Editor](s); !ok || editor.Hidden() || s.Playing() {
		return
	}
	const lift = 0.05 // The arrow is this many metres up, so that the floor does not hide it.
	for id := range entity.TableOf[PlayerStart](s.Entities).All() {
		m := upright(s.Entities.Matrix(id)).Matrix()
		tip := mgl32.TransformCoordinate(mgl32.Vec3{0, lift, -1}, m)
		for _, end := range [...]mgl32.Vec3{{0, lift, 0}, {-0.25, lift, -0.7}, {0.25, lift, -0.7}} {
			s.Lines.Line(tip, mgl32.TransformCoordinate(end, m), mgl32.Vec3{0.1, 0.8, 1})
		}
	}
}

// Start returns the level's player start, upright and unscaled. It is the origin if the level has none.
func (l *Levels) Start() geom.Transform { return l.start }

// StartYaw returns the yaw of a camera that looks the way that the player start faces.
func (l *Levels) StartYaw() float32 { return mgl32.RadToDeg(yawOf(l.start.Matrix())) }

// findStart takes the first player start in the hierarchy that was not carried over from another level.
func (l *Levels) findStart() {
	w := l.scene.Entities
	w.Update()
	l.start = geom.Identity()
	for root := range w.Children(entity.None) {
		for id := range w.Subtree(root) {
			if entity.TableOf[PlayerStart](w).Get(id) != nil && !l.isCarried(id) {
				l.start = upright(w.Matrix(id))
				return
			}
		}
	}
}

// yawOf returns the radians by which a matrix's -Z axis is to the right of the world's.
func yawOf(m mgl32.Mat4) float32 {
	back := m.Col(2)
	return float32(math.Atan2(float64(-back.X()), float64(back.Z())))
}

func upright(m mgl32.Mat4) geom.Transform {
	t := geom.At(m.Col(3).Vec3())
	t.Rotation = mgl32.QuatRotate(-yawOf(m), geom.Up())
	return t
}

// placeCarried puts the first carried entity exactly at the start. The others keep their places relative to it.
func (l *Levels) placeCarried() {
	if len(l.carried) == 0 {
		return
	}
	w := l.scene.Entities
	from := upright(w.Local(l.carried[0]).Matrix())
	turn := l.start.Rotation.Mul(from.Rotation.Inverse())
	for i, id := range l.carried {
		local := w.Local(id)
		local.Position = l.start.Position.Add(turn.Rotate(local.Position.Sub(from.Position)))
		if local.Rotation = turn.Mul(local.Rotation).Normalize(); i == 0 {
			local.Rotation = l.start.Rotation
		}
		restpose.Place(w, id, local)
	}
}
