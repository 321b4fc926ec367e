package lamps

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

// These bindings belong to the slot, and must equal those in lamp_shadows.glsl and lamp_shadow_hook.glsl.
const shadowBinding, atlasBinding = 80, 81

// These must match lamp_shadows.glsl.
type (
	gpuHeader struct {
		Eye                                     mgl32.Vec3
		Count                                   uint32
		AtlasTexel, NormalBias, Pixel, Distance float32
	}
	gpuShadow struct {
		Position        mgl32.Vec3
		Strength        float32
		FaceCount       uint32
		Texel, TileSize float32
		_               uint32
		Faces           [maxFaces]gpuFace
	}
	gpuFace struct {
		ToClip       mgl32.Mat4
		Corner       mgl32.Vec2
		Ready, Drawn uint32
	}
)

// frameData is what the shaders are told in one frame.
type frameData struct {
	header  gpuHeader
	shadows []gpuShadow
}

// addPasses gives a view its atlas, and the cache that fills it.
func addPasses(s *engine.Scene, v *render.View, settings *Settings, stats *Stats, clock *float64) {
	atlas, buffer := v.AddShadowAtlas("lamp shadows", shaders.File("caster.vert")), v.Graph.Buffer("lamp shadows")
	v.BindSlot(render.SlotLampShadow, buffer.Read(shadowBinding), atlas.Image.Sampled(atlasBinding, gpu.SamplerDesc{Compare: true, NoMipmaps: true}))
	v.AddDebugView("atlas", shaders.File("atlas_view.comp"), buffer.Read(shadowBinding), atlas.Image.Fetched(render.SourceBinding))

	var c *cache
	var data frameData
	var previousTime float64
	v.OnPrepare(func() error {
		now := settings.clamped(min(2*v.MaxShadowSize(), int(v.Device.Limits.MaxImageSize)))
		now.On = now.On && s.Enabled("lamps") && !v.List.Off.Shadows
		if c == nil || now != c.settings {
			c = newCache(v, s.Entities, now)
		}
		if now.On {
			c.update(float32(*clock - previousTime))
		}
		previousTime = *clock
		if len(c.shadows) > 0 { // A scene with no lamps needs no atlas.
			atlas.Image.Want.Extent = vk.Extent2D{Width: uint32(now.Resolution), Height: uint32(now.Resolution)}
		}
		data.fill(c, atlas, stats)
		buffer.Reserve(gpu.SizeOf[gpuHeader]() + uint64(cap(data.shadows))*gpu.SizeOf[gpuShadow]())
		return nil
	})
	v.AddPass(render.StageUpload, "upload lights", buffer.CopiedTo()).Record = func(frame *gpu.Frame) error {
		return cmp.Or(buffer.Update(frame.Cmd, 0, gpu.Bytes(&data.header)), buffer.Update(frame.Cmd, gpu.SizeOf[gpuHeader](), gpu.SliceBytes(data.shadows)))
	}
}

// fill queues what must be drawn of each shadow in view, describes the shadow, and tells its light where to find it.
func (d *frameData) fill(c *cache, atlas *render.ShadowAtlas, stats *Stats) {
	camera, atlasTexel := &c.view.List.CullCamera, 1/float32(c.settings.Resolution)
	d.shadows, stats.Shadowed = d.shadows[:0], 0
	for _, s := range c.shadows {
		if !s.inView {
			continue
		}
		out := gpuShadow{
			Position: s.lamp.Position, Strength: s.strength, FaceCount: uint32(len(s.faces)),
			Texel: 2 * s.faces[0].halfWidth / float32(max(s.size, 1)), TileSize: float32(s.size) * atlasTexel,
		}
		for i := 0; i < len(s.faces) && s.size > 0; i++ {
			drawn, f := s.drawFace(i, atlas, c.settings.BulbRadius), &s.faces[i]
			corner := mgl32.Vec2{float32(s.tiles[i].X), float32(s.tiles[i].Y)}.Mul(atlasTexel)
			out.Faces[i] = gpuFace{f.toClip, corner, boolToUint(f.stale != wholeFace), boolToUint(drawn)}
			stats.FacesDrawn += int(boolToUint(drawn))
		}
		d.shadows = append(d.shadows, out)
		s.lamp.SetShadow(len(d.shadows))
		stats.Shadowed += int(boolToUint(s.size > 0 && s.strength == 1))
	}
	pixel := 1 / render.PerspectiveLens(camera.Position, camera.FieldOfView, c.view.Size.Height).PixelsPerMetre
	d.header = gpuHeader{camera.Position, uint32(len(d.shadows)), atlasTexel, c.settings.NormalBias, pixel, c.view.List.Shadows.Distance}
}

func boolToUint(on bool) uint32 { return uint32(render.BoolToFloat(on)) }
