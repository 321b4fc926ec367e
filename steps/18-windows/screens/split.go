package screens

import (
	"slices"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/input"
	"github.com/cairn/cairn/common/render"
)

// maxGuests is how many views can share the window with the player's.
const maxGuests = 3

// Split shares the window between the player's view and those of up to three camera entities. engine.Find returns a pointer to it.
type Split struct {
	Cameras []entity.ID // With none, the player has the whole window.

	scene   *engine.Scene
	hosts   []*render.View  // Each window has one. The first is the player's, and the guests draw into its frames.
	cameras []render.Camera // These are the guests' cameras in this frame.
	guests  []*engine.View
}

// addSplit provides the service. In a program with the developer keys, P turns it on and off.
func addSplit(s *engine.Scene, atStart bool) {
	p := &Split{scene: s}
	engine.Provide(s, p)
	s.OnView(func(v *render.View) {
		if !v.Secondary {
			p.addHost(v)
		}
	})
	if atStart {
		s.OnStart(p.toggle)
	}
	s.AddSystem(engine.Input, func(float32) {
		if s.Engine.Developer && s.LessonKeys() && s.Input.Pressed(input.KeyP) {
			p.toggle()
		}
	})
	s.AddSystem(engine.BeforeDraw, p.arrange)
}

// addHost lets a view take over the split if the views before it close.
func (p *Split) addHost(v *render.View) {
	p.hosts = append(p.hosts, v)
	v.AfterGraph(func(frame *gpu.Frame) error {
		if v != p.hosts[0] {
			return nil
		}
		return p.drawGuests(frame)
	})
	v.OnDestroy(func() { p.hosts = slices.DeleteFunc(p.hosts, func(host *render.View) bool { return host == v }) })
}

// toggle gives the window back to the player, or else shares it with the scene's cameras and hides the editor.
func (p *Split) toggle() {
	p.Cameras = nil
	if len(p.cameras) > 0 {
		return
	}
	for id := range entity.TableOf[engine.Lens](p.scene.Entities).All() {
		p.Cameras = append(p.Cameras, id)
	}
	if editor, ok := engine.Find[engine.Editor](p.scene); ok && len(p.Cameras) > 0 {
		editor.SetHidden(true)
	}
}

// arrange finds this frame's cameras, gives the player's view its part of the window, and frees the views that are not needed.
func (p *Split) arrange(float32) {
	s, wasSplit := p.scene, len(p.cameras) > 0
	p.cameras = p.cameras[:0]
	// The editor picks and places things in a picture that fills the window, so it suspends the split.
	if editor, ok := engine.Find[engine.Editor](s); s.Enabled("screens") && (!ok || editor.Hidden()) {
		for _, id := range p.Cameras {
			if camera, ok := cameraOf(s.Entities, id); ok && len(p.cameras) < maxGuests {
				p.cameras = append(p.cameras, camera)
			}
		}
	}
	if len(p.hosts) > 0 && (wasSplit || len(p.cameras) > 0) {
		p.hosts[0].Viewport = viewport(0, 1+len(p.cameras))
	}
	for last := len(p.guests) - 1; last >= len(p.cameras); last-- {
		p.guests[last].Destroy()
		p.guests = p.guests[:last]
	}
}

// viewport returns the place of one of several views. Two stand side by side, and three or four take a quarter each.
func viewport(index, count int) render.Viewport {
	columns, rows := float32(min(count, 2)), float32((count+1)/2)
	column, row := float32(index%2), float32(index/2)
	return render.Viewport{Left: column / columns, Top: row / rows, Right: (column + 1) / columns, Bottom: (row + 1) / rows}
}

// drawGuests draws the other views onto the target, beside the player's picture.
func (p *Split) drawGuests(frame *gpu.Frame) error {
	for i, camera := range p.cameras {
		if i == len(p.guests) {
			guest, err := p.scene.NewView(engine.ViewConfig{Name: "split", Format: frame.Target.Format, Camera: new(render.Camera), Secondary: true})
			if err != nil {
				return err
			}
			p.guests = append(p.guests, guest)
		}
		guest := p.guests[i]
		*guest.Camera, guest.Viewport = camera, viewport(1+i, 1+len(p.cameras))
		if err := guest.DrawInto(frame, frame.Target); err != nil {
			return err
		}
	}
	return nil
}
