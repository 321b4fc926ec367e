package engine_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
)

// A whole program: a lit cube that turns, and a camera to fly round it.
func Example() {
	engine.Main(engine.Config{Title: "Cube"}, func(s *engine.Scene) error {
		s.Spawn(entity.None, geom.Identity(), s.Model(engine.CubeFile), engine.With(engine.Spin{Speed: 1}))
		s.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, mgl32.Vec3{1, -2, -1}), engine.With(render.DirectionalLight{LightColor: render.White(1)}))
		return nil
	})
}

// headless runs use on a scene that has no window, as a game's own tests would.
func headless(config engine.Config, use func(*engine.Scene)) {
	device, err := gpu.Open(gpu.Config{})
	if err != nil {
		log.Fatal(err)
	}
	e, err := engine.New(device, config)
	if err != nil {
		log.Fatal(err)
	}
	s, err := e.NewScene()
	if err != nil {
		log.Fatal(err)
	}
	use(s)
	err = s.Close()
	e.Close()
	if err = cmp.Or(err, device.Close()); err != nil {
		log.Fatal(err)
	}
}

// A component is any Go value, and a system is a function that goes through a table of them.
func ExampleScene_AddSystem() {
	type Fuse struct{ Seconds float32 }

	headless(engine.Config{}, func(s *engine.Scene) {
		s.Spawn(entity.None, geom.Identity(), engine.Named("Bomb"), engine.With(Fuse{Seconds: 0.99}))
		s.AddSystem(engine.Fixed, func(dt float32) {
			for id, fuse := range entity.TableOf[Fuse](s.Entities).All() {
				fuse.Seconds -= dt
				if fuse.Seconds <= 0 {
					fmt.Printf("%s went off at %.1f s\n", s.Document.Name(id), s.Time)
					s.Remove(id) // it is gone before the next fixed step
				}
			}
		})
		s.Fail(s.Update(3)) // one slow frame of three seconds
	})
	// Output: Bomb went off at 1.0 s
}

// A feature with a saved setting, a name for -off and a counter for -stats.
func ExampleFeature() {
	type Wind struct {
		Speed float32 `range:"0,30"` // metres a second
	}
	wind := engine.Feature{
		Name: "wind", Switches: []string{"wind"},
		Install: func(s *engine.Scene) error {
			settings, blown := engine.Settings(s, "wind", Wind{Speed: 6}), float32(0)
			s.AddSystem(engine.Update, func(dt float32) {
				if s.Enabled("wind") {
					blown += settings.Speed * dt
				}
			})
			s.Counter("wind_metres", func() int { return int(blown) })
			return nil
		},
	}

	headless(engine.Config{Features: []engine.Feature{wind}}, func(s *engine.Scene) {
		if settings, ok := engine.Find[*Wind](s); ok {
			settings.Speed *= 2
		}
		s.Fail(s.Update(0.5))
		fmt.Println(s.Counters())
	})
	// Output: map[wind_metres:6]
}

// A model's entities appear under its own once its file is loaded.
func ExampleScene_Model() {
	headless(engine.Config{}, func(s *engine.Scene) {
		s.Spawn(entity.None, geom.At(mgl32.Vec3{0, 0, -4}), s.Model(engine.CubeFile))
		s.Fail(s.WaitForAssets())

		ray := geom.Ray{Direction: mgl32.Vec3{0, 0, -10}}
		id, t := s.Index.Pick(ray)
		fmt.Printf("%s at z = %.1f\n", s.Document.Name(id), ray.At(t).Z())
	})
	// Output: cube at z = -3.5
}
