package render

import (
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/vk"
)

// ShadowTarget is a shadow map, as a feature with casters of its own sees it: the sun's cascades, or a [ShadowAtlas].
// The feature adds its passes at [StageShadows]. They may run several times in a frame, each time for other cull views.
type ShadowTarget struct {
	Name string // for the passes, so that -stats reports one time for the whole map
	// Pipeline is the start of a pipeline's description. It lacks the name and the shaders.
	Pipeline gpu.PipelineDesc
	// Depth is the use that a pass which calls Draw must make.
	Depth graph.Use
	// Views is the use that culling.glsl makes. There each view has its volume, its toClip and its light.
	Views graph.Use

	// Count returns how many views there are to cull for now, from index 0. It is 0 if there is nothing to draw.
	Count func() uint32
	// Draw starts and ends rendering, and calls draw for each view, with the viewport and the other dynamic state set.
	Draw func(frame *gpu.Frame, draw func(frame *gpu.Frame, view uint32))
	// Limit says how many bytes of one buffer the feature needs for each view, so that there are never more views
	// at once than the device can bind. Call it from [View.OnPrepare].
	Limit func(bytesPerView uint64)
}

// AddCasters registers a function that adds the passes which draw a feature's own casters. It is called for each shadow map.
// The maps are kept from frame to frame, so the feature must also add to [View.Changes] when its casters change.
func (v *View) AddCasters(add func(*ShadowTarget)) { v.casters = append(v.casters, add) }

// addCasterPasses runs once all features have had their turn, so that their order does not matter.
func (v *View) addCasterPasses() {
	v.addCastersTo(v.cascadeTarget())
	for _, atlas := range v.atlases {
		atlas.addPasses()
	}
}

func (v *View) addCastersTo(target *ShadowTarget) {
	desc := &target.Pipeline
	desc.DepthFormat, desc.DepthCompare, desc.DepthWrite, desc.DynamicCulling = v.Device.Limits.DepthFormat, vk.CompareOpGreater, true, true
	for _, add := range v.casters {
		add(target)
	}
}

func (v *View) cascadeTarget() *ShadowTarget {
	return &ShadowTarget{
		Name: "shadows", Pipeline: gpu.PipelineDesc{DepthClamp: true, DepthBias: true}, Depth: v.ShadowMap.AsDepth(), Views: v.CullInput(),
		Count: func() uint32 {
			if len(v.staleCascades) == 0 {
				return 0
			}
			return v.Cascades()
		},
		Draw: func(frame *gpu.Frame, draw func(frame *gpu.Frame, view uint32)) {
			for _, cascade := range v.staleCascades {
				v.beginCascade(frame, cascade, vk.AttachmentLoadOpLoad)
				draw(frame, cascade)
				vk.CmdEndRendering(frame.Cmd)
			}
		},
		Limit: func(uint64) {}, // The cascades are few, and are all drawn at once.
	}
}
