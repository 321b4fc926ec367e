package main

import "github.com/cairn/cairn/common/gpu"

// These must equal the constants in pyramid_layout.glsl.
const (
	pyramidWidth, pyramidHeight = 512, 256 // The finest level has this many texels at any picture size.
	pyramidTile                 = 16       // A work group covers a square that is this many texels wide.
)

// addOcclusionPasses builds the depth pyramid from the early phase's depth.
// It then tests the instances against the pyramid, and lists the visible ones that the early phase did not draw.
func (r *Renderer) addOcclusionPasses() error {
	c := &r.culler
	c.pyramid.Reserve(pyramidWidth * pyramidHeight * 4 / 3 * gpu.SizeOf[float32]()) // The coarser levels add less than a third.
	build, err := r.addCompute("pyramid", shaders.File("pyramid.comp"), r.depth.Fetched(gbufferBinding), c.pyramid.Stored(pyramidBinding))
	if err != nil {
		return err
	}
	// While the culling camera is frozen, keep the pyramid that was last built for that camera.
	build.When = func() bool {
		return !r.list.CullCameraFrozen && (r.list.Cull.Occlusion != 0 || r.list.View == "pyramid")
	}
	build.Record = func(frame *gpu.Frame) error {
		c.pyramidOf = r.list.Cull.WorldToClip
		build.Dispatch(frame, nil, pyramidWidth/pyramidTile, pyramidHeight/pyramidTile, 1)
		return nil
	}
	late, err := r.addCull("cull late", shaders.File("cull.comp", "LATE"), c.visibility.Stored(visibilityBinding), c.pyramid.Read(pyramidBinding))
	if err == nil {
		late.When = func() bool { return r.list.Cull.Occlusion != 0 }
	}
	return err
}
