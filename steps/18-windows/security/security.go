// Package security puts a camera and its monitor in the courtyard. Its lesson is ../README.md.
package security

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/steps/13-physics/bodies"
	"github.com/cairn/cairn/steps/18-windows/screens"
)

// AddCamera gives the courtyard a camera high in a corner, and a monitor on a post that shows what the camera sees.
func AddCamera(s *engine.Scene) {
	if !s.Enabled("screens") || !isCourtyard(s) {
		return
	}
	dark := engine.Style{Tint: mgl32.Vec4{0.03, 0.03, 0.035, 1}, CastsShadow: true}
	box := func(parent entity.ID, name string, center, size mgl32.Vec3, style engine.Style) entity.ID {
		look, place := s.Kinds.MeshRenderer.Initial(), geom.At(center)
		look.Style, place.Scale = style, size
		return s.Spawn(parent, place, engine.Named(name), s.Mesh(look), bodies.Static("box"))
	}
	lens := engine.With(engine.Lens{FieldOfView: 40, Near: 0.1, Far: 500})
	camera := s.Spawn(entity.None, geom.Facing(mgl32.Vec3{-6.95, 5.3, -0.2}, mgl32.Vec3{7, -3.8, 0.6}), engine.Named("Security camera"), lens)
	box(camera, "Camera body", mgl32.Vec3{0, 0, 0.2}, mgl32.Vec3{0.18, 0.18, 0.4}, dark)

	stand := s.Spawn(entity.None, geom.Facing(mgl32.Vec3{4.9, 0, 2}, mgl32.Vec3{0.25, 0, -1}), engine.Named("Monitor stand"))
	box(stand, "Post", mgl32.Vec3{0, 1.4, -0.08}, mgl32.Vec3{0.08, 2.8, 0.08}, dark)
	box(stand, "Casing", mgl32.Vec3{0, 2.9, 0}, mgl32.Vec3{1.7, 1, 0.08}, dark)
	monitor := box(stand, "Monitor", mgl32.Vec3{0, 2.9, 0.04}, mgl32.Vec3{1.6, 0.9, 0.01}, engine.DefaultStyle())
	s.Attach(monitor, engine.With(screens.Monitor{Camera: camera, Width: 320, Height: 180, Rate: 20}))
}

// isCourtyard reports whether the playground has made the courtyard, and not a demo or the scene of a file.
func isCourtyard(s *engine.Scene) bool {
	for _, name := range entity.TableOf[edit.Name](s.Entities).All() {
		if *name == "Dais" {
			return s.Engine.SceneFile == ""
		}
	}
	return false
}
