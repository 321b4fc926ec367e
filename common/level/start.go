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
