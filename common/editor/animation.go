package editor

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/uiprobe"
	"github.com/cairn/cairn/common/ui"
)

// Animation is what the Animation panel is told of an animated entity.
type Animation = anim.State

// AttachAnimation adds a panel with clips, a scrubber and a skeleton overlay. Get reports false for an entity
// that is not animated. Set makes an edit through the document; the editor sees that a drag is one step.
func (e *Editor) AttachAnimation(get func(entity.ID) (Animation, bool), set func(entity.ID, anim.Playback)) {
	var skeleton bool
	e.Layer.Attach(ui.Panel{Name: "Animation", Dock: ui.Bottom, Build: func() {
		id, a := e.nearestAnimation(get)
		if id == entity.None {
			hint("Select an animated model to play its clips.")
			return
		}
		pushEntity(id)
		defer imgui.PopID()
		chosen := buildClips(&a)
		imgui.SameLine()
		imgui.BeginGroup()
		skeleton = skeleton != toggle("Skeleton", skeleton, "Draw the joints over the picture")
		imgui.SameLine()
		changed := buildTransport(&a)
		imgui.EndGroup()
		if chosen || changed {
			e.change("Change Animator")
			set(id, a.Playback)
		}
	}})
	e.Layer.AttachOverlay(func() {
		if !skeleton {
			return
		}
		if _, a := e.nearestAnimation(get); a.Pose != nil {
			e.drawSkeleton(&a)
		}
	})
}

// nearestAnimation looks at the selection and its ancestors, and then down its line of first children.
func (e *Editor) nearestAnimation(get func(entity.ID) (Animation, bool)) (entity.ID, Animation) {
	for _, next := range [...]func(entity.ID) entity.ID{e.world.Parent, e.world.FirstChild} {
		for id := e.Document.Selected(); id != entity.None; id = next(id) {
			if a, ok := get(id); ok {
				return id, a
			}
		}
	}
	return entity.None, Animation{}
}

func buildClips(a *Animation) (chosen bool) {
	const listShare = 0.27 // of the panel's width
	p := &a.Playback
	row := func(key, label string) {
		if ui.Selectable(key, label, key == p.Clip, 0) && key != p.Clip {
			p.Clip, p.Time, p.Paused, chosen = key, 0, false, true
		}
		if uiprobe.Wanted() {
			uiprobe.Item("clip/" + key)
		}
	}
	if imgui.BeginChildStrV("clips", imgui.Vec2{X: listShare * imgui.ContentRegionAvail().X}, imgui.ChildFlagsBorders, 0) {
		row("", "At rest")
		for _, clip := range a.Rig.Clips {
			row(clip.Key, fmt.Sprintf("%s (%.3g s)", clip.Key, clip.Duration))
		}
	}
	imgui.EndChild()
	return chosen
}

func buildTransport(a *Animation) (changed bool) {
	p := &a.Playback
	var duration float32
	if clip := a.Rig.Clip(p.Clip); clip != nil {
		duration = clip.Duration
	} else if p.Clip != "" {
		defer hint(fmt.Sprintf("The model has no clip %q, so it is at rest.", p.Clip))
	}
	if toggle("Loop", p.Loop, "Start again at the end") {
		p.Loop, changed = !p.Loop, true
	}
	imgui.SameLine()
	if toggle("Pause", p.Paused, "Hold the pose, or go on from it") {
		p.Paused, p.Time, changed = !p.Paused, a.Seconds, true
		if ended := p.Speed > 0 && a.Seconds >= duration || p.Speed < 0 && a.Seconds <= 0; ended && !p.Loop && !p.Paused {
			p.Time = duration - a.Seconds // play it again, from its other end
		}
	}
	uiprobe.Item("animation/Pause") // the menu bar has a button of this name too
	imgui.SameLine()
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	if imgui.SliderFloatV("##Scrubber", &a.Seconds, 0, duration, "%.3f s", imgui.SliderFlagsAlwaysClamp) && finite(a.Seconds) {
		p.Paused, p.Time, changed = true, a.Seconds, true
	}
	markField("Scrubber")
	return Any(changed, Number("Speed", &p.Speed, -100, 100), Number("Cross-fade", &p.Fade, 0, 60))
}

// drawSkeleton draws over the picture, since bones are inside what they move.
func (e *Editor) drawSkeleton(a *Animation) {
	joints := map[int]imgui.Vec2{}
	for _, part := range a.Rig.Parts {
		for _, node := range part.Joints {
			if at, ok := e.toScreen(mgl32.TransformCoordinate(a.Pose.Matrices[node].Apply(mgl32.Vec3{}), a.ToWorld)); ok {
				joints[node] = at
			}
		}
	}
	list, edge, color := imgui.BackgroundDrawList(), imgui.ColorU32Col(imgui.ColWindowBg), imgui.ColorU32Vec4(ui.ColorAccent)
	for _, layer := range [...]struct {
		color  uint32
		points float32
	}{{edge, 3.5}, {color, 1.5}} {
		for node := range a.Pose.Matrices {
			at, ok := joints[node]
			if !ok {
				continue
			}
			if parent, ok := joints[a.Rig.Parent(node)]; ok {
				list.AddLineV(parent, at, layer.color, ui.Points(layer.points))
			}
			list.AddCircleFilled(at, ui.Points(2+layer.points/2), layer.color)
			if uiprobe.Wanted() {
				uiprobe.At(fmt.Sprint("joint/", node), at)
			}
		}
	}
}
