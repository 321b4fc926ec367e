// Package prop is the simplest way to get a model onto the GPU. Every upload
// makes its own copy of everything, and all of it lives as long as the [Loader].
package prop

import (
	"cmp"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/vk"
)

// Prop is a model that is ready to draw.
type Prop struct {
	Parts  []Part
	Bounds geom.Box
}

// Part is what one draw call draws.
type Part struct {
	Mesh     *mesh.Mesh
	Material *gpu.Set
}

// materialUniform is binding 0 of a material.
type materialUniform struct {
	Diffuse  mgl32.Vec4
	Specular mgl32.Vec4 // w is the shininess
	Emission mgl32.Vec4
}

// Loader uploads props, and owns them.
type Loader struct {
	// MaterialLayout is the layout of every Part's Material, for the fragment shader:
	//
	//	binding 0: uniform Material { vec4 diffuse; vec4 specular; vec4 emission; }
	//	bindings 1, 2 and 3: the diffuse, specular and emission maps
	//
	// The w of specular is the shininess. A map that a material lacks is white.
	MaterialLayout *gpu.SetLayout

	device                    *gpu.Device
	white, black, placeholder *gpu.Image
	owned                     gpu.Owned
}

// NewLoader returns a loader with nothing loaded.
func NewLoader(device *gpu.Device) (*Loader, error) {
	const fragment = vk.ShaderStageFragmentBit
	layout, err := device.NewSetLayout("material", []gpu.Binding{
		{Binding: 0, Type: vk.DescriptorTypeUniformBuffer, Stages: fragment},
		{Binding: 1, Type: vk.DescriptorTypeCombinedImageSampler, Stages: fragment},
		{Binding: 2, Type: vk.DescriptorTypeCombinedImageSampler, Stages: fragment},
		{Binding: 3, Type: vk.DescriptorTypeCombinedImageSampler, Stages: fragment},
	})
	if err != nil {
		return nil, err
	}
	l := &Loader{MaterialLayout: layout, device: device}
	l.owned.Add(layout)
	if l.white, err = l.uploadPicture("white", picture.Solid(0xff, 0xff, 0xff)); err == nil {
		l.black, err = l.uploadPicture("black", picture.Solid(0, 0, 0))
	}
	if err == nil {
		l.placeholder, err = l.uploadPicture("placeholder", picture.Placeholder())
	}
	if err != nil {
		l.Destroy()
		return nil, err
	}
	return l, nil
}

// Destroy frees every prop that the loader has uploaded.
func (l *Loader) Destroy() { l.owned.Destroy() }

// Upload copies a model to the GPU, with its nodes baked into its meshes, and
// prints its warnings. A diffuse map that is missing or cannot be decoded is
// replaced by a chequerboard. Opacity and normal maps are left out.
func (l *Loader) Upload(name string, source *model.Model) (*Prop, error) {
	for _, warning := range source.Warnings {
		notice.Warn(warning)
	}
	source, err := simplify(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	images := map[int]*gpu.Image{model.None: l.white}
	for _, material := range source.Materials {
		for _, m := range material.Maps {
			if _, done := images[m.Image]; done {
				continue
			}
			if images[m.Image], err = l.uploadImage(source.Images[m.Image]); err != nil {
				return nil, err
			}
		}
	}
	materials := make([]*gpu.Set, len(source.Materials))
	for i := range source.Materials {
		if materials[i], err = l.uploadMaterial(&source.Materials[i], images); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	meshes := make([]*mesh.Mesh, len(source.Meshes))
	for i := range source.Meshes {
		if meshes[i], err = mesh.Upload(l.device, name, &source.Meshes[i]); err != nil {
			return nil, err
		}
		l.owned.Add(meshes[i])
	}
	p := &Prop{Bounds: source.Bounds()}
	for _, part := range source.Parts {
		p.Parts = append(p.Parts, Part{Mesh: meshes[part.Mesh], Material: materials[part.Material]})
	}
	return p, nil
}

// uploadImage returns nil for an image that cannot be had.
func (l *Loader) uploadImage(img model.Image) (*gpu.Image, error) {
	if img.Data == nil { // the importer has warned of it
		return nil, nil
	}
	decoded, err := picture.Decode(img.Name, img.Data)
	if err != nil {
		notice.Warn(err.Error())
		return nil, nil
	}
	return l.uploadPicture(img.Name, decoded)
}

func (l *Loader) uploadPicture(name string, decoded *image.NRGBA) (*gpu.Image, error) {
	texture, err := l.device.UploadTexture(name, decoded, gpu.SRGB)
	l.owned.Add(texture)
	return texture, err
}

func (l *Loader) uploadMaterial(m *model.Material, images map[int]*gpu.Image) (*gpu.Set, error) {
	uniform := materialUniform{Diffuse: m.Diffuse, Specular: m.Specular.Vec4(m.Shininess), Emission: m.Emission.Vec4(0)}
	buffer, err := l.device.UploadBuffer(m.Name, vk.BufferUsageUniformBufferBit, gpu.Bytes(&uniform))
	if err != nil {
		return nil, err
	}
	l.owned.Add(buffer)
	texture := func(slot model.Slot, ifMissing *gpu.Image) gpu.Texture {
		from := m.Maps[slot]
		return gpu.Texture{Image: cmp.Or(images[from.Image], ifMissing), Sampler: mesh.Sampler(from)}
	}
	return l.MaterialLayout.NewSet(buffer,
		texture(model.DiffuseMap, l.placeholder), texture(model.SpecularMap, l.black), texture(model.EmissionMap, l.black))
}
