package sky

import "github.com/go-gl/mathgl/mgl32"

// Evening returns a sky with a warm sun, 28 degrees above the horizon.
func Evening() Settings {
	return Settings{
		Zenith:       mgl32.Vec3{0.055, 0.14, 0.38},
		Horizon:      mgl32.Vec3{0.86, 0.56, 0.36},
		SunColor:     mgl32.Vec3{1, 0.66, 0.38},
		SunDirection: mgl32.Vec3{-0.86031765, 0.4694716, 0.19861998},
		Clouds:       0.5,
	}
}
