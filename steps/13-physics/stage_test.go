package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/physics"
	"github.com/cairn/cairn/common/voxel"
	"github.com/cairn/cairn/internal/test/rendertest"
)

// stage is an application that is playing, and draws nothing.
type stage struct {
	*App
	t testing.TB
}

func newStage(t testing.TB) *stage {
	assets, err := NewAssets(rendertest.NewScreen(t, 1, 1).Device, asset.Config{Builtin: courtyard.Files()})
	require.NoError(t, err)
	t.Cleanup(assets.Destroy)
	s := &stage{NewApp(NewCamera(mgl32.Vec3{}, 0, 0), &input.State{}, assets), t}
	s.Landscape, err = voxel.Open(voxel.Config{PoolBytes: 1024})
	require.NoError(t, err)
	t.Cleanup(func() {
		s.Physics.Close()
		s.Scene.Clear()
		s.Landscape.Close()
	})
	s.Add(Update, rockSystem, spinSystem)
	addPhysics(s.App)
	s.Physics.Always = true
	return s
}

func (s *stage) frame(dt float32) {
	s.Scene.ApplyQueues()
	s.Document.Update()
	s.Simulate(dt)
	s.Run(Interact, dt)
	s.Scene.Entities.Update()
	s.Input.NextFrame()
}

func (s *stage) run(steps int) {
	for range steps {
		s.frame(fixedStep)
	}
}

func box(size mgl32.Vec3) Component { return With(Collider{Shape: "box", Size: size, Friction: 0.8}) }

func dynamic(velocity mgl32.Vec3) Component {
	return With(RigidBody{Motion: physics.Dynamic, Mass: 10, Velocity: velocity})
}

func (s *stage) spawn(at mgl32.Vec3, components ...Component) entity.ID {
	return s.Scene.Spawn(entity.None, geom.At(at), components...)
}

// floor has its top at a place.
func (s *stage) floor(at mgl32.Vec3) entity.ID {
	return s.spawn(at.Sub(mgl32.Vec3{0, 0.5, 0}), box(mgl32.Vec3{200, 1, 200}))
}

func (s *stage) crate(at, velocity mgl32.Vec3) entity.ID {
	return s.spawn(at, box(mgl32.Vec3{1, 1, 1}), dynamic(velocity))
}

func (s *stage) where(id entity.ID) mgl32.Vec3 { return s.Scene.Entities.Matrix(id).Col(3).Vec3() }
