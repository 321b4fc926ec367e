package main

import (
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/ui"
	"github.com/cairn/cairn/common/vk"
)

// The test drags at every height of the panel, so the rows may be laid out in any way.
func TestEachRowEditsOneLight(t *testing.T) {
	const width, height, rowPixels = 300, 200, 8
	app, device := appToCheck(t)
	var in input.State
	layer, err := ui.NewBareLayer(device, vk.FormatR8G8B8A8Unorm, width, height, &in)
	if err != nil {
		t.Fatal(err)
	}
	defer layer.Destroy()
	build := lightsPanel(app)
	layer.AttachOverlay(func() {
		imgui.SetNextWindowPos(imgui.Vec2{})
		imgui.SetNextWindowSize(imgui.Vec2{X: width, Y: height})
		imgui.BeginV("Lights", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoMove)
		build()
		imgui.End()
	})
	send := func(events ...input.Event) {
		for _, event := range events {
			in.Add(event)
			for range 2 {
				app.Scene.ApplyQueues()
				app.Document.Update()
				layer.Start()
				layer.Build()
				in.NextFrame()
			}
		}
	}
	move := func(x, y int) input.Event {
		return input.Event{Kind: input.Move, Cursor: mgl32.Vec2{float32(x), float32(y)}}
	}

	var flames []entity.ID
	for range 3 {
		flames = append(flames, app.Scene.Spawn(entity.None, geom.Identity(), Named("Flame"), With(lanternLight)))
	}
	send(move(0, 0))
	intensities := func() (all []float32) {
		for _, id := range flames {
			all = append(all, entity.TableOf[PointLight](app.Scene.Entities).Get(id).Intensity)
		}
		return all
	}
	for y := 0; y < height; y += rowPixels {
		before, changed := intensities(), 0
		send(move(width/2, y), input.Event{Kind: input.Press, Key: input.MouseLeft}, move(width/2+20, y), move(width/2+40, y),
			input.Event{Kind: input.Release, Key: input.MouseLeft})
		for i, after := range intensities() {
			if after != before[i] {
				changed++
			}
		}
		if changed > 1 {
			t.Fatalf("With three lights named Flame, dragging one row changed %d of them.", changed)
		}
	}
	if slices.Contains(intensities(), lanternLight.Intensity) {
		t.Error("With three lights named Flame, there is one that no row of the panel changes.")
	}
}
