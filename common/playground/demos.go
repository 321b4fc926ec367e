package playground

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/stress"
)

// spawnDemo fills an empty scene with ordinary entities, which can be picked, edited
// and saved. It returns the space that they take up.
func (p *playground) spawnDemo() geom.Box {
	demos := map[string]func(count int) stress.Scene{
		"field": stress.Field, "swarm": stress.Swarm, "city": stress.City, "crowd": stress.Crowd, "fountains": stress.Fountains,
	}
	scene, world := demos[p.demo](cmp.Or(p.count, 10_000)), p.Entities
	p.Camera = render.NewCamera(scene.Eye, scene.Yaw, scene.Pitch)
	p.Camera.Far, p.Backdrop.Sky.SunDirection, p.Backdrop.ShowSky = scene.Far, scene.Sun, scene.Sky
	p.spawnDaylight()

	ref := func(part stress.Part) asset.Ref {
		return asset.Ref{File: p.Assets.Library.Resolve(asset.BuiltinPrefix + part.File), Key: part.Key}
	}
	kinds := make([]engine.MeshRendererData, len(scene.Kinds))
	for i, kind := range scene.Kinds {
		kinds[i] = engine.MeshRendererData{Mesh: ref(kind.Mesh), Material: material.Recipe{Base: ref(kind.Material)}, Style: engine.Style{CastsShadow: kind.CastsShadow}}
	}

	renderers, orbits := entity.TableOf[engine.MeshRenderer](world), entity.TableOf[engine.Orbit](world)
	for object := range scene.Objects {
		id, _ := world.Spawn(entity.None, object.Transform) // no system is running, so it need not queue; a root cannot fail
		kind := &kinds[object.Kind]
		kind.Tint = object.Tint
		renderers.Set(id, p.Assets.MeshRenderer(*kind))
		if scene.Moving {
			orbits.Set(id, orbitFrom(object.Transform))
		}
		if scene.Effect != "" {
			p.emitter(scene.Effect, mgl32.Vec3{1, 1, 1})(world, id)
		}
		if object.Act.Clip != "" {
			p.animate(id, scene.Kinds[object.Kind].Mesh.File, object.Act, object.Transform)
		}
	}
	return scene.Area
}

// animate makes an entity one of a crowd. It has its mesh, and no children: a skin needs none.
func (p *playground) animate(id entity.ID, file string, act stress.Act, start geom.Transform) {
	p.optional("animator", fmt.Sprintf(`{"file": %s, "clip": %q, "time": %g, "speed": %g}`, builtin(file), act.Clip, act.Time, act.Speed))(p.Entities, id)
	if act.Pace != 0 {
		orbit := orbitFrom(start)
		orbit.Speed, orbit.Tilt = act.Pace/orbit.Radius, mgl32.QuatRotate(-orbit.Phase, geom.Up()).Mul(start.Rotation)
		entity.TableOf[engine.Orbit](p.Entities).Set(id, orbit)
	}
}

// orbitFrom returns an orbit that starts at a place. The further out, the slower it turns.
func orbitFrom(start geom.Transform) engine.Orbit {
	x, z := float64(start.Position.X()), float64(start.Position.Z())
	radius := float32(math.Hypot(x, z))
	return engine.Orbit{Radius: radius, Phase: float32(math.Atan2(x, z)), Speed: 3 / (radius + 5), Tilt: start.Rotation}
}
