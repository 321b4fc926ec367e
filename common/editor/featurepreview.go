package editor

import (
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/ui"
)

// attachPreview gives the Material panel its picture. The preview is made when it is first seen, since it has pipelines of its own.
func (e *Editor) attachPreview(w *engine.Window, v *render.View) {
	s := w.Scene
	var preview *engine.MaterialPreview
	e.materials.preview = func(file asset.ID) (image *gpu.Image) {
		var err error
		if preview == nil {
			const samples = 2 // Each pixel on the screen averages two by two, which smooths the ball's edge.
			if preview, err = s.Engine.NewMaterialPreview(samples * uint32(ui.Points(previewPoints))); err != nil {
				e.materials.preview = nil
				report(err)
				return nil
			}
			w.OnRelease(preview.Close)
		}
		image, err = preview.Show(material.Recipe{Base: asset.Ref{File: file}})
		s.Fail(err)
		e.materials.previewed = file
		return image
	}
	v.AfterGraph(func(frame *gpu.Frame) error {
		if preview == nil {
			return nil
		}
		return preview.Record(frame)
	})
}
