package fog

import (
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/render"
)

// placeSun turns the brightest directional light so that a camera with this yaw and pitch would look straight at it.
func placeSun(world *entity.World, yaw, pitch float32) {
	sun, brightest := entity.None, float32(0)
	for id, light := range entity.TableOf[render.DirectionalLight](world).All() {
		if brightness := light.Color.Len() * light.Intensity; brightness > brightest {
			sun, brightest = id, brightness
		}
	}
	if sun == entity.None {
		notice.Warn("-sun: the scene has no directional light to turn")
		return
	}
	toSun := render.Camera{Yaw: yaw, Pitch: pitch}
	world.SetLocal(sun, geom.Facing(world.Local(sun).Position, toSun.Forward().Mul(-1)))
}

// followSun moves the sky's sun to where the sunlight comes from, and colours the sky and the
// directional lights for that time of day. It changes only the draw list, so the saved scene is not affected.
func followSun(list *render.DrawList) {
	if sun, ok := list.Lights.Sun(); ok {
		sunTint, skyTint := list.Sky.Follow(sun.Direction.Mul(-1))
		list.Lights.TintDirectional(sunTint, skyTint)
	}
}
