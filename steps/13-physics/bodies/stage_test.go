package bodies

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/physics"
	"github.com/cairn/cairn/common/voxel"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/steps/12-voxels/voxels"
)

// stage is a scene with physics and a landscape that is turned off. It draws nothing.
type stage struct {
	*enginetest.Lab
	Physics *Physics
}

// newStage has no editor, unless one is among more, so things fall at once.
func newStage(t testing.TB, more ...engine.Feature) *stage {
	lab := enginetest.NewWith(t, 1, 1, engine.Config{
		Features: append([]engine.Feature{voxels.Feature(), Feature()}, more...), Builtin: courtyard.Files(), Developer: true,
	})
	return &stage{lab, enginetest.Find[*Physics](lab)}
}

// landscape turns the landscape on, and returns its settings.
func (s *stage) landscape() *voxel.Settings {
	settings := enginetest.Find[*voxel.Settings](s.Lab)
	*settings = voxel.Settings{Enabled: true, Seed: 1}
	return settings
}

// idleEditor stands in for an editor, with which things wait for Play.
type idleEditor struct{ engine.Editor }

func (s *stage) frame(dt float32) { s.Step(dt) }

func (s *stage) run(steps int) {
	for range steps {
		s.frame(engine.FixedStep)
	}
}

func box(size mgl32.Vec3) engine.Component {
	return engine.With(Collider{Shape: "box", Size: size, Friction: 0.8})
}

func dynamic(velocity mgl32.Vec3) engine.Component {
	return engine.With(RigidBody{Motion: physics.Dynamic, Mass: 10, Velocity: velocity})
}

func (s *stage) spawn(at mgl32.Vec3, components ...engine.Component) entity.ID {
	return s.Spawn(entity.None, geom.At(at), components...)
}

// floor has its top at a place.
func (s *stage) floor(at mgl32.Vec3) entity.ID {
	return s.spawn(at.Sub(mgl32.Vec3{0, 0.5, 0}), box(mgl32.Vec3{200, 1, 200}))
}

func (s *stage) crate(at, velocity mgl32.Vec3) entity.ID {
	return s.spawn(at, box(mgl32.Vec3{1, 1, 1}), dynamic(velocity))
}

func (s *stage) where(id entity.ID) mgl32.Vec3 { return s.Entities.Matrix(id).Col(3).Vec3() }
