package hud

import (
	"cmp"
	"embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles)

const (
	margin     = 10  // points around a label's text
	panelAlpha = 0.8 // of the panel behind it
)

// spriteConstants is the Sprite block of sprite.glsl.
type spriteConstants struct {
	Color                mgl32.Vec4
	Corner, Size, Screen mgl32.Vec2
	Radius               float32
}

// pass draws a HUD into one view.
type pass struct {
	hud      *HUD
	view     *render.View
	typeface *opentype.Font
	layout   *gpu.SetLayout
	pipeline *render.Pipeline

	quads []quad
	lines cache[lineKey, *gpu.Image]
	sets  cache[*gpu.Image, *gpu.Set]
}

type quad struct {
	spriteConstants
	set *gpu.Set
}

type lineKey struct {
	text   string
	pixels float32
	room   int
}

func addPass(v *render.View, h *HUD) {
	p := &pass{hud: h, view: v, lines: cache[lineKey, *gpu.Image]{}, sets: cache[*gpu.Image, *gpu.Set]{}}
	var err error
	p.typeface, err = opentype.Parse(goregular.TTF)
	v.Fail(err)
	p.layout, err = v.Device.NewSetLayout("hud", []gpu.Binding{{Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit}})
	v.Fail(err)
	v.Own(p.layout, p.lines)
	v.OnPrepare(p.layOut)

	draw := v.AddPass(render.StageOverlay, "hud", v.Color.AsColor())
	p.pipeline = draw.Pipeline(gpu.PipelineDesc{
		Name: "hud", Vertex: shaders.File("sprite.vert"), Fragment: shaders.File("sprite.frag"), ColorFormats: []vk.Format{render.ColorFormat}, Blend: true,
	}, p.layout)
	draw.When, draw.Record = func() bool { return len(p.quads) > 0 }, p.record
}

// layOut turns this frame's items into rectangles of pixels.
func (p *pass) layOut() error {
	p.quads = p.quads[:0]
	defer p.lines.sweep()
	defer p.sets.sweep()
	area, scale := image.Rect(0, 0, int(p.view.Size.Width), int(p.view.Size.Height)), float32(1)
	if editor, ok := engine.Find[engine.Editor](p.hud.scene); ok && !editor.Hidden() {
		area = editor.SceneArea()
	}
	if w := p.hud.scene.WindowOf(p.view); w != nil {
		if !w.Leads() { // Only the player's window has a HUD.
			return nil
		}
		scale = w.Scale()
	}

	for _, it := range p.hud.items {
		it.Size, it.Radius = it.Size.Mul(scale), it.Radius*scale
		var err error
		if it.text == "" {
			err = p.add(p.hud.texture(it.File), place(area, it.Anchor, it.Size), it.Sprite)
		} else {
			err = p.addLabel(it, area, margin*scale)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// place returns the top left corner of a rectangle of some size, at an anchor in an area.
func place(area image.Rectangle, anchor, size mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{
		float32(area.Min.X + int(anchor.X()*(float32(area.Dx())-size.X()))),
		float32(area.Min.Y + int(anchor.Y()*(float32(area.Dy())-size.Y()))),
	}
}

func (p *pass) addLabel(label item, area image.Rectangle, padding float32) error {
	key := lineKey{label.text, label.Size.Y(), max(area.Dx()-int(4*padding), 1)}
	line, err := p.lines.get(key, func() (*gpu.Image, error) {
		pixels, err := rasterize(p.typeface, key.text, float64(key.pixels), key.room)
		if err != nil {
			return nil, err
		}
		return p.view.Device.UploadTexture("hud text", pixels, gpu.SRGB)
	})
	if err != nil {
		return err
	}
	size, inset := mgl32.Vec2{float32(line.Extent.Width), float32(line.Extent.Height)}, mgl32.Vec2{float32(int(padding)), float32(int(padding / 2))}
	panel := Sprite{Size: size.Add(inset.Mul(2)), Radius: padding, Color: mgl32.Vec4{0, 0, 0, panelAlpha}}
	corner := place(area, label.Anchor, panel.Size)
	return cmp.Or(p.add(p.hud.texture(""), corner, panel), p.add(line, corner.Add(inset), Sprite{Size: size, Color: label.Color}))
}

// add appends a quad, unless its picture is not loaded yet.
func (p *pass) add(picture *gpu.Image, corner mgl32.Vec2, s Sprite) error {
	if picture == nil {
		return nil
	}
	set, err := p.sets.get(picture, func() (*gpu.Set, error) {
		return p.layout.NewSet(gpu.Texture{Image: picture, Sampler: gpu.SamplerDesc{WrapU: vk.SamplerAddressModeClampToEdge, WrapV: vk.SamplerAddressModeClampToEdge}})
	})
	screen := mgl32.Vec2{float32(p.view.Size.Width), float32(p.view.Size.Height)}
	radius := min(s.Radius, s.Size.X()/2, s.Size.Y()/2)
	p.quads = append(p.quads, quad{spriteConstants{cmp.Or(s.Color, mgl32.Vec4{1, 1, 1, 1}), corner, s.Size, screen, radius}, set})
	return err
}

func (p *pass) record(frame *gpu.Frame) error {
	p.view.BeginColor(frame)
	defer vk.CmdEndRendering(frame.Cmd)
	p.pipeline.Bind(frame)
	for i := range p.quads {
		p.pipeline.BindSet(frame, p.quads[i].set)
		p.pipeline.Push(frame, gpu.Bytes(&p.quads[i].spriteConstants))
		vk.CmdDraw(frame.Cmd, 6, 1, 0, 0)
		frame.Counts.DrawCalls++
	}
	return nil
}
