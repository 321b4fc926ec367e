package render

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// The core's cull views are the cascades, from 0, and then the camera's two phases.
const (
	// CameraView is the index of the camera's cull view. It lists what was visible in the last frame.
	CameraView = MaxCascades
	// LateView is the index of the cull view that lists what has come into sight since.
	LateView = CameraView + 1
	// maxCullViews is the number of bits in a mask of views.
	maxCullViews = 32
)

// Volume is the space inside two sets of planes. A plane of zeros leaves nothing out.
type Volume [2]geom.Frustum

// Lens says how large things appear in a cull view, so that [SlotLevel] can choose their level of detail.
// The zero value asks for full detail. Its layout matches Lens in culling.glsl.
type Lens struct {
	Eye            mgl32.Vec3
	PixelsPerMetre float32 // In perspective, this holds at one metre from the eye.
	Perspective    uint32  // 1 or 0
	_              [3]uint32
}

// PerspectiveLens returns the lens of a picture that is some pixels high. The field of view is vertical, in degrees.
func PerspectiveLens(eye mgl32.Vec3, fieldOfView float32, pixels uint32) Lens {
	half := mgl32.DegToRad(fieldOfView) / 2
	return Lens{Eye: eye, PixelsPerMetre: float32(pixels) / 2 * geom.Cos(half) / geom.Sin(half), Perspective: 1}
}

// Filter narrows what [CullView.Collect] takes. Filters combine with |, and 0 takes everything.
type Filter uint32

// The filters.
const (
	OnlyCasters Filter = 1 << iota // objects that cast shadows
	NoBlended                      // objects that are opaque or cut out

	// DepthOnly leaves nothing out. It promises that the view is drawn with BothSides and
	// no colour attachment, so that opaque objects of all materials can share one multi-draw.
	DepthOnly
)

// gpuView is View in culling.glsl.
type gpuView struct {
	Volume  Volume
	Lens    Lens
	ToTiles [2]mgl32.Vec4 // These are the rows that take a point to its tile. They are zero if the view has no tiles.
	Tiles   tileMask

	// Only a view that draws a shadow has these.
	ToClip            mgl32.Mat4
	Light             mgl32.Vec4
	BulbRadius, Range float32
	_                 [2]uint32

	Filter                       Filter
	Slot, FirstGroup, GroupCount uint32
}

// CullView is a volume for which the GPU lists the instances inside. A [MeshPass] draws them.
type CullView struct {
	Name  string
	Index uint32 // A vertex shader reads the index as draw.view.

	// These count the instances and the triangles that the cull view listed two frames ago.
	Visible, Triangles int

	view   *View
	culler *culler
}

// AddCullView adds a cull view, up to 32 with the core's six. In a frame in which nothing collects it, it is empty and costs nothing.
func (v *View) AddCullView(name string) *CullView {
	if len(v.culler.views) == maxCullViews {
		v.Fail(fmt.Errorf("cull view %s: there can be at most %d", name, maxCullViews))
	}
	return v.culler.addView(v, name)
}

func (c *culler) addView(v *View, name string) *CullView {
	view := &CullView{Name: name, Index: uint32(len(c.views)), view: v, culler: c}
	c.views, c.gpuViews = append(c.views, view), append(c.gpuViews, gpuView{})
	return view
}

// CullViews returns all the cull views, by index. The list must not be changed.
func (v *View) CullViews() []*CullView { return v.culler.views }

// Collect has the GPU list the instances that touch a volume, in this frame. Call it from [View.OnPrepare].
func (c *CullView) Collect(volume Volume, lens Lens, filter Filter) {
	culler, table := c.culler, &c.view.List.Batches.draws
	if c.view.List.Off.FrustumCulling {
		volume = Volume{}
	}
	first, end := 0, table.firstDepthGroup
	if filter&DepthOnly != 0 {
		first, end = end, len(table.groups)
	}
	culler.gpuViews[c.Index] = gpuView{Volume: volume, Lens: lens, Filter: filter, FirstGroup: uint32(first), GroupCount: uint32(end - first)}
	culler.collected |= 1 << c.Index
}
