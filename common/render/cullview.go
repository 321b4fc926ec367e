package render

import (
	"fmt"

	"github.com/cairn/cairn/common/geom"
)

// The core's cull views are the cascades, from 0, and then the camera's two phases.
const (
	// CameraView is the index of the camera's cull view. It lists what was visible in the last frame.
	CameraView = MaxCascades
	// lateView lists what has come into sight since.
	lateView = CameraView + 1
	// maxCullViews must equal MAX_VIEWS in culling.glsl.
	maxCullViews = 16
)

// Volume is the space inside two sets of planes. A plane of zeros leaves nothing out.
type Volume [2]geom.Frustum

// CullView is a volume for which the GPU lists the instances inside. A [MeshPass] draws them.
type CullView struct {
	Name    string
	Index   uint32 // which a vertex shader reads as draw.view
	Visible int    // how many instances it held two frames ago

	view  *View
	draws []drawCall // the batches that may have an instance in it
}

// AddCullView adds a cull view, up to 16 with the core's six. It is empty in each frame in which nothing collects it.
func (v *View) AddCullView(name string) *CullView {
	c := &CullView{Name: name, Index: uint32(len(v.culler.views)), view: v}
	if c.Index == maxCullViews {
		v.Fail(fmt.Errorf("cull view %s: there can be at most %d", name, maxCullViews))
	}
	v.culler.views = append(v.culler.views, c)
	return c
}

// CullViews returns all the cull views, by index. The list must not be changed.
func (v *View) CullViews() []*CullView { return v.culler.views }

// Filter narrows what [CullView.Collect] takes. Filters combine with |, and 0 takes everything.
type Filter int

// The filters.
const (
	OnlyCasters Filter = 1 << iota // objects that cast shadows
	NoBlended                      // objects that are opaque or cut out
)

// Collect sets this frame's volume, and finds the batches that touch it. Call it from [View.OnPrepare].
func (c *CullView) Collect(volume Volume, filter Filter) {
	c.setVolume(volume)
	for i, batch := range c.view.List.Batches.List {
		if filter&OnlyCasters != 0 && !batch.CastsShadow {
			continue
		}
		if draw, visible := batch.draw(i, &volume[0]); visible && (filter&NoBlended == 0 || !draw.material.Blends()) {
			c.draws = append(c.draws, draw)
		}
	}
}

func (c *CullView) setVolume(volume Volume) {
	if !c.view.List.Off.FrustumCulling {
		c.view.culler.header.Volumes[c.Index] = volume
	}
}
