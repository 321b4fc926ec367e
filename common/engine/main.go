package engine

import (
	"cmp"
	"flag"
	"fmt"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/choice"
	"github.com/cairn/cairn/common/host"
)

// Main is the whole of a program's main function. It parses the flags, opens the window, makes a scene,
// calls start to fill it, and runs frames until the window is closed. Start may be nil.
// If anything fails, Main prints the cause and exits with 1, or with 2 for bad usage.
//
// Every program takes -headless, -frames, -size, -camera, -screenshot, -stats, -validate, -gpu and -vsync.
// A headless run waits for all its assets before the first frame. In a window they appear as they arrive.
func Main(config Config, start func(*Scene) error) {
	flags := Flags{Set: choice.Set{FlagSet: new(flag.FlagSet)}, Config: &config, checks: new([]func() error)}
	if config.Developer {
		flags.defineAll()
	}
	if config.Flags != nil {
		config.Flags(flags)
	}
	host.Run(host.Config{Title: config.Title, Flags: flags.FlagSet, CheckFlags: flags.check}, func(h *host.Host) error {
		if err := cmp.Or(host.CheckOutput(config.SaveFile), h.Trace(config.TraceFile)); err != nil {
			return err
		}
		config.HotReload = config.HotReload || config.Developer && !h.Headless()
		config.Streaming = !h.Headless()
		e, err := New(h.Device, config)
		if err != nil {
			return err
		}
		defer e.Close()
		e.Host = h
		s, err := e.newScene(true)
		if err != nil {
			return err
		}
		s.Fail(s.run(start))
		return s.Close()
	})
}

// run is the frame loop.
func (s *Scene) run(start func(*Scene) error) error {
	h := s.Engine.Host
	if err := s.load(start); err != nil {
		return err
	}
	view, err := s.NewView(ViewConfig{Format: h.ScreenFormat()})
	if err != nil {
		return err
	}

	s.start()
	if h.Headless() { // for what the start has asked for
		s.Fail(s.WaitForAssets())
	}

	var status assetStatus
	for h.Poll() {
		if err := s.Update(h.Delta); err != nil {
			return err
		}
		h.CaptureCursor(s.Controller.Looking())
		if err := h.Draw(view.Draw); err != nil {
			return err
		}
		status.show(h, s.Assets)
	}

	s.report(view)
	if path := s.Engine.SaveFile; path != "" {
		return s.Document.Save(path)
	}
	return nil
}

// load fills the scene, and applies the flags that have the last word on it.
func (s *Scene) load(start func(*Scene) error) (err error) {
	e := s.Engine
	if e.SceneFile != "" {
		err = s.Open(e.SceneFile)
	}
	if err == nil && start != nil {
		err = start(s)
	}
	if err == nil && e.Headless() {
		err = s.WaitForAssets()
	}
	if err != nil {
		return err
	}
	s.ApplyQueues()
	pose := e.Host.StartPose(s.cameraPose())
	s.Camera.Position, s.Camera.Yaw, s.Camera.Pitch = pose.Position, pose.Yaw, pose.Pitch
	return s.Document.SelectNamed(e.Select)
}

func (s *Scene) cameraPose() host.Pose {
	return host.Pose{Position: s.Camera.Position, Yaw: s.Camera.Yaw, Pitch: s.Camera.Pitch}
}

// report hands the host what -stats will say.
func (s *Scene) report(view *View) {
	h := s.Engine.Host
	h.ReportPose(s.cameraPose())
	requests, loads, bytesSaved := s.Assets.Totals()
	h.ReportCount("asset_requests", requests)
	h.ReportCount("asset_loads", loads)
	h.ReportCount("asset_bytes_saved", bytesSaved)
	h.ReportCount("instance_bytes_uploaded", uint64(view.UploadedBytes))
	h.ReportCount("geometry_bytes", s.Assets.Store.Bytes())
	for _, cull := range view.CullViews() {
		h.ReportCount("survivors_"+cull.Name, uint64(cull.Visible)) // scripts know the visible instances by this name
	}
	for name, value := range s.Counters() {
		h.ReportCount(name, uint64(value))
	}
}

// assetStatus is what the window's title says of the assets.
type assetStatus struct {
	progress             asset.Progress
	requests, bytesSaved uint64
}

// show names the import that is under way, or else says what sharing has saved.
func (shown *assetStatus) show(h *host.Host, assets *Assets) {
	requests, loads, bytesSaved := assets.Totals()
	now := assetStatus{assets.Library.Progress(), requests, bytesSaved}
	switch {
	case now == *shown:
	case now.progress.Total > 0:
		h.SetStatus(fmt.Sprintf("importing %s, %.0f%%", now.progress.Name, 100*now.progress.Fraction))
	default:
		h.SetStatus(fmt.Sprintf("%d requests, %d loads, %.1f MiB saved", requests, loads, float64(bytesSaved)/(1<<20)))
	}
	*shown = now
}
