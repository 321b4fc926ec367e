package main

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/stress"
)

var (
	demoFlag   = choice.One("demo", "in place of the courtyard, show the large scene of this `name`", "field", "swarm", "city")
	countFlag  = choice.Count("count", "the `number` of objects in that scene (default 10000)", 1, 10_000_000)
	lightsFlag = choice.Count("lights", "add this `number` of point lights", 0, 1_000_000)
)

var demos = map[string]func(count int) stress.Scene{"field": stress.Field, "swarm": stress.Swarm, "city": stress.City}

// LoadDemo fills an empty scene with ordinary entities, which can be picked, edited and saved.
// It returns the box that the entities occupy.
func LoadDemo(app *App, name string, count int) geom.Box {
	demo, scene, assets := demos[name](cmp.Or(count, 10_000)), &app.Scene, app.Assets
	app.Camera = NewCamera(demo.Eye, demo.Yaw, demo.Pitch)
	app.Camera.Far, scene.Sky.SunDirection, scene.ShowSky = demo.Far, demo.Sun, demo.Sky
	spawnDaylight(scene)

	kinds := make([]MeshRendererData, len(demo.Kinds))
	for i, kind := range demo.Kinds {
		ref := func(part stress.Part) asset.Ref {
			return asset.Ref{File: assets.Library.Resolve(asset.BuiltinPrefix + part.File), Key: part.Key}
		}
		kinds[i] = MeshRendererData{ref(kind.Mesh), material.Recipe{Base: ref(kind.Material)}, Style{CastsShadow: kind.CastsShadow}}
	}
	meshRenderers, orbits := entity.TableOf[MeshRenderer](scene.Entities), entity.TableOf[Orbit](scene.Entities)
	for object := range demo.Objects {
		// No system is running, so the spawn need not be queued. Spawning with no parent cannot fail.
		id, _ := scene.Entities.Spawn(entity.None, object.Transform)
		kind := &kinds[object.Kind]
		kind.Tint = object.Tint
		meshRenderers.Set(id, MeshRenderer{assets.Meshes.Acquire(kind.Mesh), assets.Materials.Acquire(kind.Material), kind.Style})
		if demo.Moving {
			orbits.Set(id, orbitFrom(object.Transform))
		}
	}
	return demo.Area
}

// scatterLights spawns count point lights within area, for the -lights flag.
func scatterLights(scene *Scene, count int, area geom.Box) {
	for light := range stress.Lights(count, area) {
		scene.Spawn(entity.None, geom.At(light.Position), Named("Light"), With(PointLight{
			LightColor{Color: light.Color, Intensity: 2, Diffuse: 1, Specular: 1},
			Falloff{Range: light.Range, Constant: 1, Quadratic: 8 / (light.Range * light.Range)},
		}))
	}
}

// Orbit is a component that carries an entity round its parent's Y axis.
type Orbit struct {
	Radius float32    // metres
	Phase  float32    // Phase is the angle at time zero, in radians.
	Speed  float32    // radians a second
	Tilt   mgl32.Quat `edit:"-"` // Tilt is the entity's rotation as it crosses the +Z axis.
}

// orbitFrom returns an orbit that begins at the transform start. A wider orbit turns more slowly.
func orbitFrom(start geom.Transform) Orbit {
	x, z := float64(start.Position.X()), float64(start.Position.Z())
	radius := float32(math.Hypot(x, z))
	return Orbit{Radius: radius, Phase: float32(math.Atan2(x, z)), Speed: 3 / (radius + 5), Tilt: start.Rotation}
}

// orbitSystem returns the system that moves orbiting entities. Each position depends only on the time, so edit.Mover
// can spread the work over all cores. It also keeps each entity's rest pose, which is what a scene file saves.
func orbitSystem(app *App) System {
	moveAll := edit.Mover(app.Scene.Entities, "orbits", func(o *Orbit, local *geom.Transform) {
		s, c := math.Sincos((float64(o.Phase) + float64(o.Speed)*app.Time) / 2) // A quaternion uses half the angle.
		sin, cos, w, v := float32(s), float32(c), o.Tilt.W, &o.Tilt.V
		local.Position[0], local.Position[2] = o.Radius*2*sin*cos, o.Radius*(cos*cos-sin*sin)
		// This is the quaternion product of the rotation about Y and the tilt, without the terms that are zero.
		local.Rotation = mgl32.Quat{W: cos*w - sin*v[1], V: mgl32.Vec3{cos*v[0] + sin*v[2], cos*v[1] + sin*w, cos*v[2] - sin*v[0]}}
	})
	return func(*App, float32) { moveAll() }
}
