package playground

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/stress"
)

// The courtyard's lights. Change a number and run again to see what it does.
var (
	sunLight = render.DirectionalLight{LightColor: render.LightColor{Color: mgl32.Vec3{1, 0.66, 0.38}, Intensity: 1.9, Ambient: 0.02, Diffuse: 1, Specular: 1}}
	skyLight = render.DirectionalLight{LightColor: render.LightColor{Color: mgl32.Vec3{0.55, 0.65, 1}, Intensity: 0.22, Ambient: 0.4, Diffuse: 1}}

	skyLightDirection = mgl32.Vec3{-0.6, -0.6, -0.7}

	lanternLight = render.PointLight{
		LightColor: render.LightColor{Color: mgl32.Vec3{1, 0.5, 0.15}, Intensity: 2.2, Ambient: 0.02, Diffuse: 1, Specular: 1},
		Falloff:    render.Falloff{Range: 4.5, Constant: 1, Linear: 0.1, Quadratic: 0.7},
	}
	beamLight = render.SpotLight{
		LightColor: render.LightColor{Color: mgl32.Vec3{0.25, 0.45, 1}, Intensity: 5, Diffuse: 1, Specular: 1},
		Falloff:    render.Falloff{Range: 12, Constant: 1, Quadratic: 0.1},
		InnerCone:  14, OuterCone: 20,
	}
	flashlight = render.SpotLight{
		LightColor: render.LightColor{Color: mgl32.Vec3{1, 1, 0.9}, Intensity: 2, Diffuse: 1, Specular: 1},
		Falloff:    render.Falloff{Range: 30, Constant: 1, Linear: 0.05, Quadratic: 0.01},
		InnerCone:  10, OuterCone: 16,
	}
)

// The wisps and the beam circle the cairn. These are their places at time zero.
var (
	wisps = []struct{ Position, Color mgl32.Vec3 }{
		{mgl32.Vec3{0.9, 1.3, 1.9}, mgl32.Vec3{0.1, 0.8, 1}},
		{mgl32.Vec3{-1.9, 1.6, 1.1}, mgl32.Vec3{1, 0.15, 0.7}},
		{mgl32.Vec3{0.9, 2.4, -1.4}, mgl32.Vec3{0.3, 1, 0.2}},
	}
	beamPosition, beamDirection = mgl32.Vec3{1.6, 2.7, 2}, mgl32.Vec3{0.35, -1, 0.25}
)

const (
	orbitSpeed   = 0.5  // radians a second
	markerRadius = 0.07 // metres
	markerGlow   = 2    // a marker's brightness, as a multiple of its light's colour
)

func wispLight(color mgl32.Vec3) render.PointLight {
	return render.PointLight{
		LightColor: render.LightColor{Color: color, Intensity: 1.8, Diffuse: 1, Specular: 1},
		Falloff:    render.Falloff{Range: 4, Constant: 1, Quadratic: 1.5},
	}
}

func (p *playground) spawnDaylight() {
	pivot := entity.None
	if p.day != 0 {
		pivot = p.Spawn(entity.None, geom.Identity(), engine.Named("Day"), engine.With(engine.Spin{Speed: 2 * math.Pi / float32(p.day)}))
	}
	p.Spawn(pivot, geom.Facing(mgl32.Vec3{-2, 4.5, 0}, p.Backdrop.Sky.SunDirection.Mul(-1)), engine.Named("Sun"), engine.With(sunLight))
	if !p.on("pbr") { // With that feature, the sky itself gives light.
		p.Spawn(entity.None, geom.Facing(mgl32.Vec3{2, 4.5, 0}, skyLightDirection), engine.Named("Sky light"), engine.With(skyLight))
	}
}

func (p *playground) spawnLights() {
	p.spawnDaylight()
	for i, flame := range courtyard.Flames() {
		pitch := 0.8 + 0.06*float32(i) // so that no two crackle in step
		id := p.Spawn(entity.None, geom.At(flame), engine.Named("Flame"), engine.With(lanternLight),
			p.optional("sound", fmt.Sprintf(`{"file": %s, "volume": 0.5, "pitch": %g, "near": 1, "far": 10, "loop": true}`, builtin("crackle.wav"), pitch)))
		if p.has("emitter") {
			p.Spawn(id, geom.At(mgl32.Vec3{0, 0.3, 0}), engine.Named("Embers"), p.emitter("embers.effect", mgl32.Vec3{1, 1, 1}))
		}
	}

	// Only the pivot turns. The lights go round because they are its children.
	pivot := p.Spawn(entity.None, geom.Identity(), engine.Named("Circling lights"), engine.With(engine.Spin{Speed: orbitSpeed}))
	for _, wisp := range wisps {
		light := p.Spawn(pivot, geom.At(wisp.Position), engine.Named("Wisp"), engine.With(wispLight(wisp.Color)), p.emitter("trail.effect", wisp.Color))
		p.spawnMarker(light, wisp.Color)
	}
	beam := p.Spawn(pivot, geom.Facing(beamPosition, beamDirection), engine.Named("Beam"), engine.With(beamLight))
	p.spawnMarker(beam, beamLight.Color)
}

func (p *playground) spawnMarker(light entity.ID, color mgl32.Vec3) {
	place, style := marker(color)
	p.Spawn(light, place, engine.Named("Marker"), p.model("orb.obj", style))
}

// marker describes a ball that shows where a light is. Its tint is black, so that only its glow is seen.
func marker(color mgl32.Vec3) (geom.Transform, engine.Style) {
	place := geom.Identity()
	place.Scale = place.Scale.Mul(markerRadius)
	return place, engine.Style{Tint: mgl32.Vec4{0, 0, 0, 1}, Glow: color.Mul(markerGlow)}
}

// scatterLights is what -lights does.
func (p *playground) scatterLights(area geom.Box) {
	pivot, middle := entity.None, mgl32.Vec3{}
	if p.circling {
		middle = area.Center()
		pivot = p.Spawn(entity.None, geom.At(middle), engine.Named("Circling lights"), engine.With(engine.Spin{Speed: orbitSpeed}))
	}
	for light := range stress.Lights(p.lights, area) {
		p.Spawn(pivot, geom.At(light.Position.Sub(middle)), engine.Named("Light"), engine.With(render.PointLight{
			LightColor: render.LightColor{Color: light.Color, Intensity: 2, Diffuse: 1, Specular: 1},
			Falloff:    render.Falloff{Range: light.Range, Constant: 1, Quadratic: 8 / (light.Range * light.Range)},
		}))
	}
}
