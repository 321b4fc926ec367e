// Vignette is a post effect with a saved setting. docs/engine.md explains it.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/steps/09-post/post"
)

func main() {
	engine.Main(engine.Config{
		Title:     "Vignette",
		Developer: true, // for -off, -view, -scene and -save
		Features:  []engine.Feature{post.Feature(), vignette()},
	}, func(s *engine.Scene) error {
		if s.Document.Path() == "" { // -scene has opened no file
			s.Spawn(entity.None, geom.At(mgl32.Vec3{0, 1, 1}), s.Model(engine.CubeFile), engine.With(engine.Spin{Speed: 1}))
			s.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, mgl32.Vec3{1, -2, -2}), engine.With(render.DirectionalLight{LightColor: render.White(1)}))
		}
		return nil
	})
}
