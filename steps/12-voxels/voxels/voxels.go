// Package voxels adds an endless landscape of blocks: near ones as meshes, and far ones as
// ray-traced sprites. Package voxel makes and streams it. Its lesson is ../README.md.
package voxels

import (
	"cmp"
	"embed"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/voxel"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL)

// options are what the flags say. Zero is the default.
type options struct {
	seed, distance, near, megabytes, flySpeed int
}

// Feature returns the landscape. A scene has none until its [voxel.Settings] enable it; engine.Find returns
// a pointer to those, and to the [voxel.World]. A scene with this feature can have only one view at a time.
func Feature() engine.Feature {
	var o options
	return engine.Feature{
		Name: "voxels", Switches: []string{"voxels"}, DebugViews: []string{"chunks"},
		Flags: func(f engine.Flags) {
			f.Count(&o.seed, "seed", "give the scene the landscape of this `number`", 1, 1<<30-1)
			f.Count(&o.distance, "distance", "show this many `blocks` of landscape (default 1024, or 256 on a software driver or in a small picture)", voxel.MinDistance, voxel.MaxDistance)
			f.Count(&o.near, "near", "mesh the chunks within this many `blocks` (default an eighth of -distance, from 32 to 128)", voxel.MinDistance, voxel.MaxNear)
			f.Count(&o.megabytes, "pool", "keep the landscape in a buffer of this many `megabytes` (default 400)", 1, 2000)
			f.Count(&o.flySpeed, "fly", "fly straight ahead, and level, at this many `metres` a second", 1, 1000)
		},
		Install: func(s *engine.Scene) error { return install(s, o) },
	}
}

func install(s *engine.Scene, o options) error {
	const megabyte = 1_000_000
	e := s.Engine
	world, err := voxel.Open(voxel.Config{Mesher: meshChunk, PoolBytes: uint64(cmp.Or(o.megabytes, 400)) * megabyte, Assets: e.AssetFolder, Watch: e.HotReload})
	if err != nil {
		return err
	}
	s.OnClose(world.Close)
	world.Range = voxel.RangeOf(cmp.Or(o.distance, defaultDistance(e)), o.near)
	settings := registerSettings(s)
	engine.Provide(s, world)
	if s.Enabled("voxels") {
		engine.Provide(s, groundOf(world, settings))
	}
	addCounters(s, world)

	if o.seed != 0 {
		s.OnStart(func() { settings.Enabled, settings.Seed = true, o.seed })
	}
	if o.flySpeed != 0 {
		s.AddSystem(engine.Input, func(dt float32) {
			ahead := geom.Up().Cross(s.Camera.Right())
			s.Camera.Position = s.Camera.Position.Add(ahead.Mul(float32(o.flySpeed) * dt))
		})
	}

	// A headless run waits for its chunks, so that it is repeatable. With -fly, which measures streaming, only the first frame waits.
	wait, drawn := e.Headless(), false
	s.OnView(func(v *render.View) {
		if drawn {
			v.Fail(errors.New("a landscape is streamed for one camera, so its scene can have only one view at a time"))
			return
		}
		drawn = true
		v.OnDestroy(func() { // the geometry was in that view's buffer, so the next one must stream it again
			world.Update(&voxel.Settings{}, mgl32.Vec3{}, false)
			drawn = false
		})
		c := newChunks(v, world)
		v.OnPrepare(func() error {
			if s.Enabled("voxels") {
				world.Update(settings, v.List.CullCamera.Position, wait)
				wait = wait && o.flySpeed == 0
			}
			return c.prepare(s.Enabled("voxels") && world.Active())
		})
	})
	return nil
}

// registerSettings gives a new scene the courtyard's clearing only in a program that has the playground.
// A saved landscape that does not say has the clearing too, as the terrain of version 1 scenes does.
func registerSettings(s *engine.Scene) *voxel.Settings {
	settings := &voxel.Settings{Wild: !s.Engine.HasFeature("playground")}
	edit.RegisterSettings(s.Document, "voxels", settings).SetFallback(voxel.Settings{})
	engine.Provide(s, settings)
	return settings
}

// defaultDistance is less where a longer one would be slow, or could not be seen.
func defaultDistance(e *engine.Engine) int {
	const smallPicture = 360 // pixels high
	if e.Host != nil && !e.Device.Limits.Software {
		if _, height := e.Host.Size(); height >= smallPicture {
			return 1024
		}
	}
	return 256
}

// groundOf returns the landscape as physics sees it.
func groundOf(world *voxel.World, settings *voxel.Settings) engine.Ground {
	var terrain geom.Terrain = voxel.Solids{}
	return func() geom.Terrain {
		if solids := world.Solids(settings); terrain != solids { // putting it in an interface allocates, so only do that on a change
			terrain = solids
		}
		return terrain
	}
}

// addCounters adds the world's statistics to -stats.
func addCounters(s *engine.Scene, world *voxel.World) {
	s.Counter("voxel_near_chunks", func() int { return world.Stats().Near })
	s.Counter("voxel_far_chunks", func() int { return world.Stats().Far })
	s.Counter("voxel_faces", func() int { return world.Stats().Words[voxel.Faces] })
	s.Counter("voxel_points", func() int { return world.Stats().Words[voxel.Points] })
	s.Counter("voxel_blended_faces", func() int { return world.Stats().Words[voxel.Blended] })
	s.Counter("voxel_pool_bytes", func() int { return int(world.Stats().PoolUsed) })
	s.Counter("voxel_waiting_columns", func() int { return world.Stats().Waiting })
	s.Counter("voxel_distance", func() int { return world.Range.Far })
}
