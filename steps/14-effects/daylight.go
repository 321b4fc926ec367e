package main

import (
	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/sky"
)

var sunFlag = choice.Numbers("sun", "put the sun at this `yaw,pitch`, in degrees, as a camera would look at it", 2)

// placeSun turns the brightest directional light as -sun asks.
func placeSun(world *entity.World, angles []float32) {
	sun, brightest := entity.None, float32(0)
	for id, light := range entity.TableOf[DirectionalLight](world).All() {
		if brightness := light.Color.Len() * light.Intensity; brightness > brightest {
			sun, brightest = id, brightness
		}
	}
	if len(angles) > 0 && sun == entity.None {
		notice.Warn("-sun: the scene has no directional light to turn")
	} else if len(angles) > 0 {
		toSun := Camera{Yaw: angles[0], Pitch: angles[1]}
		world.SetLocal(sun, facing(world.Local(sun).Position, toSun.Forward().Mul(-1)))
	}
}

// daylightSystem moves the sky's sun to where the sunlight comes from, and colours the sky and the
// directional lights for that hour. It changes only the draw list: the scene keeps what was authored.
func daylightSystem(app *App, _ float32) {
	list := &app.DrawList
	sun, direction, ok := list.Lights.Sun()
	if fog := &list.Effects.Fog; !ok || !fog.On || !fog.SkyFollows {
		return
	}
	sunTint, skyTint := list.Sky.Follow(direction.Mul(-1))
	for i := range list.Lights.uniform.DirectionalCount {
		light, tint := &list.Lights.uniform.Directional[i], skyTint
		if i == sun {
			tint = sunTint
		}
		light.Color = sky.Tinted(light.Color.Vec3(), tint).Vec4(light.Color.W())
	}
}
