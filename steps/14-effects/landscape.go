package main

import (
	"cmp"

	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/host"
	"github.com/cairn/cairn/common/voxel"
)

var (
	seedFlag     = choice.Count("seed", "give the scene the landscape of this `number`", 1, 1<<30-1)
	distanceFlag = choice.Count("distance", "show this many `blocks` of landscape (default 1024, or 256 on a software driver or in a small picture)", voxel.MinDistance, voxel.MaxDistance)
	nearFlag     = choice.Count("near", "mesh the chunks within this many `blocks` (default an eighth of -distance, from 32 to 128)", voxel.MinDistance, voxel.MaxNear)
	poolFlag     = choice.Count("pool", "keep the landscape in a buffer of this many `megabytes` (default 400)", 1, 2000)
	flyFlag      = choice.Count("fly", "fly straight ahead, and level, at this many `metres` a second", 1, 1000)
)

var defaultLandscape = voxel.Settings{Enabled: true, Seed: 1}

// NewLandscape starts the streaming, with our mesher.
func NewLandscape(h *host.Host) (*voxel.World, error) {
	const megabyte, smallPicture = 1_000_000, 360 // the second is a height in pixels
	world, err := voxel.Open(voxel.Config{Mesher: meshChunk, PoolBytes: uint64(cmp.Or(*poolFlag, 400)) * megabyte, Assets: *assetsFlag, Watch: !h.Headless()})
	if err != nil {
		return nil, err
	}
	distance := 1024
	if _, height := h.Size(); h.Device.Limits.Software || height < smallPicture {
		distance = 256
	}
	world.Range = voxel.RangeOf(cmp.Or(*distanceFlag, distance), *nearFlag)
	return world, nil
}

// landscapeSystem returns the system that streams the chunks round the culling camera. A headless
// run waits for them, so as to be the same every time. A flight waits only at its start, as it is there to be timed.
func landscapeSystem(wait bool) System {
	return func(app *App, _ float32) {
		if app.DrawList.Landscape = nil; offFlag["voxels"] {
			return
		}
		if app.Landscape.Update(&app.Scene.Voxels, app.Culling.Position, wait); app.Landscape.Active() {
			app.DrawList.Landscape = app.Landscape
		}
		wait = wait && *flyFlag == 0
	}
}

func flightSystem(app *App, dt float32) {
	ahead := geom.Up().Cross(app.Camera.Right())
	app.Camera.Position = app.Camera.Position.Add(ahead.Mul(float32(*flyFlag) * dt))
}

// reportLandscape adds what the world holds to the counters of -stats.
func reportLandscape(h *host.Host, world *voxel.World) {
	s := world.Stats()
	for name, count := range map[string]int{
		"near_chunks": s.Near, "far_chunks": s.Far, "faces": s.Words[voxel.Faces], "points": s.Words[voxel.Points], "blended_faces": s.Words[voxel.Blended],
		"pool_bytes": int(s.PoolUsed), "waiting_columns": s.Waiting, "distance": world.Range.Far,
	} {
		h.ReportCount("voxel_"+name, uint64(count))
	}
}
