package render

import "github.com/cairn/cairn/common/gpu"

// These must equal the constants in pyramid_layout.glsl.
const (
	pyramidWidth, pyramidHeight = 512, 256 // The finest level has this many texels at any picture size.
	pyramidTile                 = 16       // texels along a side of one work group
)

// addOcclusionPasses builds the depth pyramid, and lists the instances that it does not hide and that are yet to be drawn.
func (v *View) addOcclusionPasses() {
	c := &v.culler
	c.pyramid.Reserve(pyramidWidth * pyramidHeight * 4 / 3 * gpu.SizeOf[float32]()) // The coarser levels add less than a third.
	build := v.AddCompute(StageOpaqueLate, "pyramid", GLSL.File("pyramid.comp"), v.Depth.Fetched(DepthBinding), c.pyramid.Stored(pyramidBinding))
	// While the culling camera is frozen, keep the pyramid that was last built for that camera.
	build.When = func() bool { return !v.List.Debug.FreezeCulling && (c.usesOcclusion() || v.DebugViewIs("pyramid")) }
	build.Record = func(frame *gpu.Frame) error {
		c.pyramidOf = c.header.WorldToClip
		build.Dispatch(frame, nil, pyramidWidth/pyramidTile, pyramidHeight/pyramidTile, 1)
		return nil
	}

	v.addCullPhase(c, StageOpaqueLate, "cull late", 1<<LateView, GLSL.File("cull.comp", "LATE"), c.visibility.Stored(visibilityBinding), c.pyramid.Read(pyramidBinding))
}
