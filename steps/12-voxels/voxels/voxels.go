// Package voxels adds an endless landscape of blocks: near ones as faces, and far ones as ray-traced
// sprites. The package common/voxel generates and streams the landscape. Its lesson is ../README.md.
package voxels

import (
	"cmp"
	"embed"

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

// options holds the values of the flags. A value of 0 selects the default.
type options struct {
	seed, distance, near, megabytes int
}

// Feature returns the landscape feature. A scene has no landscape until its [voxel.Settings] enable one. engine.Find
// returns pointers to the settings and to the [voxel.World].
func Feature() engine.Feature {
	var o options
	return engine.Feature{
		Name: "voxels", Switches: []string{"voxels"}, DebugViews: []string{"chunks"},
		Flags: func(f engine.Flags) {
			f.Count(&o.seed, "seed", "give the scene the landscape of this `number`", 1, 1<<30-1)
			f.Count(&o.distance, "distance", "show this many `blocks` of landscape (default 1024, or 256 on a software driver or in a small picture)", voxel.MinDistance, voxel.MaxDistance)
			f.Count(&o.near, "near", "mesh the chunks within this many `blocks` (default an eighth of -distance, from 32 to 128)", voxel.MinDistance, voxel.MaxNear)
			f.Count(&o.megabytes, "pool", "keep the landscape in a buffer of this many `megabytes` (default 400)", 1, 2000)
		},
		Install: func(s *engine.Scene) error { return install(s, o) },
	}
}

// install opens a world for a scene, and streams its chunks round the camera of each view.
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

	s.OnView(func(v *render.View) {
		viewer := world.NewViewer(v.Secondary)
		v.OnDestroy(viewer.Close)
		c := newChunks(v, viewer)
		// A headless run waits for its chunks, so that it is repeatable. With -fly, which measures streaming, only the first frame waits.
		wait := e.Headless()
		v.OnCollect(func() {
			if s.Enabled("voxels") {
				viewer.Follow(settings, v.List.CullCamera.Position, v.Size.Height, wait)
				wait = wait && e.FlySpeed == 0
			}
			c.show(s.Enabled("voxels") && viewer.Active())
		})
		v.OnPrepare(c.prepare)
	})
	return nil
}

// registerSettings makes the landscape's settings part of the saved scene. A new scene has a clearing for the courtyard
// only if the program has the playground. A file that lacks "wild", as every version 1 scene does, has the clearing.
func registerSettings(s *engine.Scene) *voxel.Settings {
	settings := &voxel.Settings{Wild: !s.Engine.HasFeature("playground")}
	edit.RegisterSettings(s.Document, "voxels", settings).SetFallback(voxel.Settings{})
	engine.Provide(s, settings)
	return settings
}

// defaultDistance returns the view distance. It is shorter on a software driver, which is slow, and in a small picture.
func defaultDistance(e *engine.Engine) int {
	if e.Host != nil && !e.Device.Limits.Software {
		if _, height := e.Host.Size(); height >= voxel.SmallPicture {
			return 1024
		}
	}
	return voxel.SmallDistance
}

// groundOf returns the service that tells physics which blocks are solid.
func groundOf(world *voxel.World, settings *voxel.Settings) engine.Ground {
	var terrain geom.Terrain = voxel.Solids{}
	return func() geom.Terrain {
		if solids := world.Solids(settings); terrain != solids { // Storing a value in an interface allocates, so do it only on a change.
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
