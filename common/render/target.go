package render

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/resolve"
	"github.com/cairn/cairn/common/vk"
)

// Viewport is a rectangle of a target, in fractions of its size, from (0, 0) at the top left. The zero value is the whole target.
type Viewport struct{ Left, Top, Right, Bottom float32 }

// In returns the viewport's pixels, of which there is at least one. Viewports that share an edge leave no gap, and do not overlap.
func (p Viewport) In(size vk.Extent2D) vk.Rect2D {
	if p == (Viewport{}) {
		return vk.Rect2D{Extent: size}
	}
	span := func(from, to float32, pixels uint32) (int32, uint32) {
		edge := func(fraction float32) int { return int(math.Round(float64(fraction) * float64(pixels))) }
		first := min(max(edge(from), 0), int(pixels)-1)
		return int32(first), uint32(min(max(edge(to), first+1), int(pixels)) - first)
	}
	var area vk.Rect2D
	area.Offset.X, area.Extent.Width = span(p.Left, p.Right, size.Width)
	area.Offset.Y, area.Extent.Height = span(p.Top, p.Bottom, size.Height)
	return area
}

// Aspect returns the viewport's width over its height, in a target of some size.
func (p Viewport) Aspect(size vk.Extent2D) float32 {
	extent := p.In(size).Extent
	return float32(extent.Width) / float32(extent.Height)
}

// output says where the picture that is being drawn will go.
type output struct {
	area  vk.Rect2D // The picture fills these pixels of the target.
	blank bool      // Nothing has been drawn on the target yet.
	guest bool      // The frame belongs to another view.

	// The passes record into a copy of the frame, whose Target is a stand-in that has only the size of the picture.
	frame   gpu.Frame
	standIn gpu.Image
}

// Draw records the List into the Viewport of a frame's target.
func (v *View) Draw(frame *gpu.Frame) error {
	v.output.guest, v.Graph.TimedAs = false, ""
	frame.Counts.Instances = v.List.Batches.Len()
	err := v.record(frame, frame.Target)
	frame.Counts.Lights = v.List.Lights.Count()
	for _, record := range v.overlays {
		if err == nil {
			err = record(frame)
		}
	}
	return err
}

// DrawInto records the List into the Viewport of any image, as a guest in a frame that is being recorded. Call it outside any pass.
// The image must have the view's format and the ColorAttachment usage, and is left ready for [gpu.ColorWrite].
// The frame times the whole view as one pass, under the view's Name, and counts its draw calls but not its objects.
func (v *View) DrawInto(frame *gpu.Frame, target *gpu.Image) error {
	v.output.guest, v.Graph.TimedAs = true, cmp.Or(v.Name, "other views")
	return v.record(frame, target)
}

func (v *View) record(frame *gpu.Frame, target *gpu.Image) error {
	o := &v.output
	o.area, o.blank = v.Viewport.In(target.Extent), target.LastUse().Layout == vk.ImageLayoutUndefined
	o.frame, o.standIn.Extent = *frame, o.area.Extent
	o.frame.Target = &o.standIn
	v.Size, v.UploadedBytes, v.boundCompute = o.area.Extent, 0, nil
	if err := v.prepare(o.frame.Aspect()); err != nil {
		return err
	}
	if err := v.uniforms.write(frame); err != nil {
		return err
	}
	err := v.Graph.RunOnto(&o.frame, target)
	if o.guest {
		frame.Counts.DrawCalls = o.frame.Counts.DrawCalls
	} else {
		frame.Counts = o.frame.Counts
	}
	return cmp.Or(err, v.err)
}

// MaxShadowSize returns how many texels wide a shadow map should be at most. Only a secondary view has a limit that matters,
// which is a power of two and at least twice the picture's width and height.
func (v *View) MaxShadowSize() int {
	if !v.Secondary {
		return int(v.Device.Limits.MaxImageSize)
	}
	return 1 << bits.Len32(2*max(v.Size.Width, v.Size.Height, 256)-1)
}

// addResolvePass puts the picture on the target.
func (v *View) addResolvePass() {
	encode, err := resolve.NewPass(v.Device, v.Screen)
	if err != nil {
		v.Fail(err)
		return
	}
	v.Own(encode)
	// The encoder binds the picture itself, so this pass's set goes unused: the read is declared for its barrier.
	pass := v.AddPass(StageScreen, "resolve", v.Color.Fetched(0), v.Graph.Screen.AsColor())
	pass.Record = func(frame *gpu.Frame) error {
		return encode.RecordArea(frame, v.Color.Image, v.Graph.Screen.Image, v.output.area, v.output.blank)
	}
}
