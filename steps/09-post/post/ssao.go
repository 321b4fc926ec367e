package post

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

// SSAOSettings control screen-space ambient occlusion.
type SSAOSettings struct {
	On       bool
	Radius   float32 `range:"0.05,5"` // A surface occludes others within about this many metres.
	Strength float32 `range:"0,8"`    // A higher strength makes corners darker.
	Samples  int     `range:"1,32"`   // Each pixel takes this many samples.
}

// occlusionBinding is the ambient occlusion slot's first binding. It must match ambient_occlusion_hook.glsl.
const occlusionBinding = 32

// addSSAO adds two passes that estimate, from the G-buffer, how much of the ambient light reaches each pixel.
func addSSAO(s *engine.Scene) {
	settings := engine.Settings(s, "ssao", SSAOSettings{On: true, Radius: 0.9, Strength: 3, Samples: 12})
	on := func() bool { return settings.On && s.Enabled("ssao") }

	s.OnView(func(v *render.View) {
		noisy := v.Graph.Image(gpu.ImageDesc{Name: "noisy occlusion", Format: vk.FormatR32Sfloat})
		sample := v.AddCompute(render.StageBeforeLighting, "ssao", shaders.File("ssao.comp"),
			v.ReadGBuffer(noisy.Stored(render.OutputBinding).Discard())...)
		sample.When = on
		sample.Record = func(frame *gpu.Frame) error {
			constants := [...]float32{
				mgl32.Clamp(settings.Radius, 0.05, 5), mgl32.Clamp(settings.Strength, 0, 8), float32(min(max(settings.Samples, 1), 32)),
			}
			sample.Cover(frame, gpu.Bytes(&constants), v.Size)
			return nil
		}

		occlusion := v.Graph.Image(gpu.ImageDesc{Name: "ambient occlusion", Format: vk.FormatR32Sfloat})
		blur := v.AddCompute(render.StageBeforeLighting, "ssao blur", shaders.File("ssao_blur.comp"),
			v.ReadGBuffer(noisy.Fetched(render.SourceBinding), occlusion.Stored(render.OutputBinding).Discard())...)
		blur.When = on
		blur.Record = func(frame *gpu.Frame) error {
			blur.Cover(frame, nil, v.Size)
			return nil
		}

		// The lighting pass reads the result through ambient_occlusion_hook.glsl, which must know whether the effect is on.
		var uniform mgl32.Vec4
		v.BindSlot(render.SlotAmbientOcclusion, occlusion.Fetched(occlusionBinding))
		v.BindSlotUniform(render.SlotAmbientOcclusion, gpu.Bytes(&uniform))
		v.OnPrepare(func() error {
			uniform[0] = render.BoolToFloat(on())
			return nil
		})
		v.AddDebugView("ssao", shaders.File("ssao_view.comp"), v.ReadGBuffer()...)
	})
}
