// Hello shows a lit model. Fly round it with W, A, S and D, and hold the right mouse button to look.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/steps/09-post/post"
	"github.com/cairn/cairn/steps/16-materials/pbr"
	"github.com/cairn/cairn/steps/17-lamps/lamps"
)

func main() {
	engine.Main(engine.Config{
		Title:    "Hello",
		Builtin:  courtyard.Files(), // the files that "builtin:" names
		Features: []engine.Feature{post.Feature(), pbr.Feature(), lamps.Feature()},
	}, start)
}

func start(s *engine.Scene) error {
	s.Camera = render.NewCamera(mgl32.Vec3{0, 2, 5}, 0, -5)

	// Put the path of a glTF or OBJ file of your own here.
	s.Spawn(entity.None, geom.Identity(), s.Model("builtin:cairn.obj"))

	sun := render.DirectionalLight{LightColor: render.White(1.5)}
	sun.Ambient = 0.1
	s.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, mgl32.Vec3{2, -1, -1}), engine.With(sun))
	return nil
}
