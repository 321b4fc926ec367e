package editor

import "github.com/cairn/cairn/common/ui"

// AttachProfiler adds the Profiler panel, at the bottom. Zones are timed only while it can be seen.
func (e *Editor) AttachProfiler() {
	e.Layer.Attach(ui.Panel{Name: "Profiler", Dock: ui.Bottom})
}
