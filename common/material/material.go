// Package material puts surfaces on the GPU: their maps, numbers and shader
// program, and the pipeline state that they need.
//
// A material's shader is a GLSL function, surface(), which every pass includes
// through material.glsl. So a custom one works in any pass.
package material

import (
	"cmp"
	"embed"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/common/vk"
)

//go:embed shaders
var shaderFiles embed.FS

// GLSL holds material.glsl and vertex.glsl. Give it to shader.NewFolder as a library.
var GLSL = shader.NewFolder(shaderFiles)

// Material is a surface that is ready to draw with.
type Material struct {
	Set         *gpu.Set // for set 1
	Alpha       model.AlphaMode
	DoubleSided bool
	Glows       bool // It is unlit, or it has emission that no map limits to some parts.
	Layered     bool // It uses an extension other than an occlusion map, so it needs a shader that knows of layers.

	neverSolid bool // Its alpha is below 1 everywhere.
	flags      uint32
	program    *Program
	uniform    *gpu.Buffer
}

// Custom reports whether the material has a surface function of its own.
func (m *Material) Custom() bool { return m.program.surface != nil }

// Transmits reports whether light passes through the material, as through glass. Its Alpha is then Blend, whatever its file says.
func (m *Material) Transmits() bool { return m.flags&flagTransmits != 0 }

// Variant is all that decides which of a pass's pipelines draws a material.
type Variant struct {
	Alpha   model.AlphaMode
	Layered bool
	flags   uint32
	program *Program
}

// Variant returns a value that is equal for materials that share their pipelines.
func (m *Material) Variant() Variant { return Variant{m.Alpha, m.Layered, m.flags, m.program} }

// Destroy frees the material, but not its images or program, after the frames in flight.
func (m *Material) Destroy() {
	if m != nil {
		m.Set.Destroy()
		m.uniform.Destroy()
	}
}

// Factory makes materials, and holds what they all share.
type Factory struct {
	Layout *gpu.SetLayout // of every Material's Set

	device             *gpu.Device
	black, placeholder *gpu.Image
	standard           Program
}

// NewFactory returns a factory for a device.
func NewFactory(device *gpu.Device) (*Factory, error) {
	bindings := []gpu.Binding{{Binding: 0, Type: vk.DescriptorTypeUniformBuffer, Stages: vk.ShaderStageFragmentBit}}
	for slot := range uint32(maxTextures) {
		bindings = append(bindings, gpu.Binding{Binding: 1 + slot, Type: vk.DescriptorTypeCombinedImageSampler, Stages: vk.ShaderStageFragmentBit})
	}
	f := &Factory{device: device}
	var err error
	upload := func(name string, pixels *image.NRGBA) (texture *gpu.Image) {
		if err == nil {
			texture, err = device.UploadTexture(name, pixels, gpu.SRGB)
		}
		return texture
	}
	f.Layout, err = device.NewSetLayout("material", bindings)
	f.black, f.placeholder = upload("black", picture.Solid(0, 0, 0)), upload("placeholder", picture.Placeholder())
	if err != nil {
		f.Destroy()
		return nil, err
	}
	return f, nil
}

// Destroy frees what the materials share. They must be destroyed too.
func (f *Factory) Destroy() {
	f.standard.Destroy()
	f.placeholder.Destroy()
	f.black.Destroy()
	f.Layout.Destroy()
}

// uniform is the Material block of material.glsl.
type uniform struct {
	Diffuse  mgl32.Vec4
	Specular mgl32.Vec4
	Emission mgl32.Vec4
	UV       [2 * (int(model.SlotCount) + int(model.ExtendedSlotCount))]mgl32.Vec4

	Metallic, Roughness, NormalScale, Cutoff float32
	Flags, AlphaMode                         uint32
	_                                        [2]uint32

	Factors model.Factors
}

// The flags of material.glsl. Below them is one for each slot that has a map.
const (
	flagMetalRough = 1 << (int(model.SlotCount) + iota)
	flagUnlit
	flagOcclusionMap
	flagTransmits
)

// solidAlpha is SOLID_ALPHA in material.glsl.
const solidAlpha = 0.998

// New makes a material. A nil image where source has a map stands for one that
// cannot be had: a chequerboard shows for a diffuse map, an emission map emits
// nothing, and the others are left out. A nil program is the standard one.
func (f *Factory) New(source *model.Material, images [model.SlotCount]*gpu.Image, program *Program) (*Material, error) {
	return f.NewExtended(source, images, &Extended{Extended: model.NewExtended()}, program)
}

// NewExtended is [Factory.New] for a program that shades some of the [model.Extensions].
func (f *Factory) NewExtended(source *model.Material, images [model.SlotCount]*gpu.Image, extended *Extended, program *Program) (*Material, error) {
	u := uniform{
		Diffuse: source.Diffuse, Specular: source.Specular.Vec4(source.Shininess), Emission: source.Emission.Vec4(0),
		Metallic: source.Metallic, Roughness: source.Roughness, NormalScale: source.NormalScale, Cutoff: source.Cutoff,
		AlphaMode: uint32(source.Alpha),
	}
	if source.MetalRough {
		u.Flags |= flagMetalRough
	}
	if source.Unlit {
		u.Flags |= flagUnlit
	}
	ifMissing := [model.SlotCount]*gpu.Image{model.DiffuseMap: f.placeholder, model.EmissionMap: f.black}
	var textures [maxTextures]gpu.Texture
	for slot, m := range source.Maps {
		if m.Image != model.None {
			images[slot] = cmp.Or(images[slot], ifMissing[slot])
		}
		if images[slot] != nil {
			u.Flags |= 1 << slot
		}
		u.UV[2*slot], u.UV[2*slot+1] = uvRows(m)
		textures[slot] = gpu.Texture{Image: images[slot], Sampler: mesh.Sampler(m)}
	}
	extended.place(source.Name, &u, &textures)
	resources := make([]gpu.Resource, 1+maxTextures)
	for i, texture := range textures {
		texture.Image = cmp.Or(texture.Image, f.black)
		resources[1+i] = texture
	}

	m := &Material{Alpha: source.Alpha, DoubleSided: source.DoubleSided, flags: u.Flags, program: cmp.Or(program, &f.standard)}
	m.Glows = source.Unlit || source.Emission != (mgl32.Vec3{}) && u.Flags&(1<<model.EmissionMap) == 0
	m.neverSolid = source.Alpha == model.Blend && source.Diffuse.W() < solidAlpha && !m.Custom()
	m.Layered = extended.hasLayers()
	if m.Transmits() {
		// A volume's thickness stands for all that lies behind its front faces.
		m.Alpha, m.DoubleSided = model.Blend, source.DoubleSided && extended.Thickness == 0
	}
	var err error
	if m.uniform, err = f.device.UploadBuffer(source.Name, vk.BufferUsageUniformBufferBit, gpu.Bytes(&u)); err == nil {
		resources[0] = m.uniform
		m.Set, err = f.Layout.NewSet(resources...)
	}
	if err != nil {
		m.Destroy()
		return nil, err
	}
	return m, nil
}

// uvRows returns offset × rotation × scale as two rows, with the UV set in the
// first one's w. V points down, so this turns anticlockwise as it is seen.
func uvRows(m model.Map) (u, v mgl32.Vec4) {
	sin, cos := geom.Sin(m.Rotation), geom.Cos(m.Rotation)
	return mgl32.Vec4{cos * m.Scale.X(), sin * m.Scale.Y(), m.Offset.X(), float32(m.UVSet)},
		mgl32.Vec4{-sin * m.Scale.X(), cos * m.Scale.Y(), m.Offset.Y(), 0}
}
