package engine

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/resource"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/common/vk"
)

// MaterialPreview draws a material on a ball, under white light. Make one with [Engine.NewMaterialPreview].
type MaterialPreview struct {
	Draws int // Draws counts the times that the picture has been drawn.

	scene  *Scene
	view   *View
	image  *gpu.Image
	meshes resource.Pool[asset.Ref, *mesh.Stored] // The ball is in no file, so it has a pool of its own.
	ball   entity.ID

	material *render.Material
	shown    previewContent // The picture shows this, or will once Record has run.
	due      bool
}

// previewContent is all that can change the picture.
type previewContent struct {
	material *material.Material
	tile     *mesh.Stored
}

// NewMaterialPreview returns a preview that is so many pixels square. Close it before the engine.
func (e *Engine) NewMaterialPreview(pixels uint32) (*MaterialPreview, error) {
	// Only the features that shade materials or map tones are wanted. The others would cost time and pipelines, or tint the ball.
	studio := &Engine{Device: e.Device, Assets: e.Assets}
	studio.Off = map[string]bool{"shadows": true, "occlusion": true, "ssao": true, "bloom": true}
	studio.Features = slices.DeleteFunc(slices.Clone(e.Features), func(f Feature) bool {
		return f.Extensions == 0 && !slices.Contains(f.Switches, "tonemap")
	})
	s, err := studio.NewScene()
	if err != nil {
		return nil, err
	}
	p := &MaterialPreview{scene: s}
	p.meshes.Build = func(asset.Ref, *resource.Needs) (*mesh.Stored, error) {
		return e.Assets.Store.Add("preview ball", ballMesh())
	}
	p.meshes.Free = destroy
	p.furnish()

	const format = vk.FormatR8G8B8A8Srgb
	if p.view, err = s.NewView(ViewConfig{Name: "material preview", Format: format, Secondary: true}); err == nil {
		p.image, err = e.Device.NewImage(gpu.ImageDesc{
			Name: "material preview", Format: format, Extent: vk.Extent2D{Width: pixels, Height: pixels},
			Usage: vk.ImageUsageColorAttachmentBit | vk.ImageUsageSampledBit | vk.ImageUsageTransferSrcBit,
		})
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// furnish sets up a sky for metals to mirror, and a chequered floor that shows through glass.
func (p *MaterialPreview) furnish() {
	s, toSun := p.scene, mgl32.Vec3{-0.5, 0.7, 0.5}.Normalize()
	s.Camera, s.Shadows.Resolution = render.NewCamera(mgl32.Vec3{0, 1.5, 4.12}, 0, -20), 128
	s.Camera.FieldOfView = 30
	s.Backdrop.Sky = sky.Settings{
		Zenith: mgl32.Vec3{0.2, 0.23, 0.3}, Horizon: mgl32.Vec3{0.5, 0.5, 0.5}, SunColor: mgl32.Vec3{1, 1, 1}, SunDirection: toSun, Clouds: 0.6,
	}
	sun := render.DirectionalLight{LightColor: render.White(0.9)}
	sun.Ambient = 0.2
	s.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, toSun.Mul(-1)), With(sun))

	const columns, rows = 10, 14
	for i := range columns * rows {
		x, z, tile := i%columns, i/columns, s.Kinds.MeshRenderer.Initial()
		grey := 0.05 + 0.15*float32((x+z)%2)
		tile.Tint = mgl32.Vec4{grey, grey, grey, 1}
		s.Spawn(entity.None, geom.At(mgl32.Vec3{float32(x) - (columns-1)/2.0, -1.5, float32(2 - z)}), s.Mesh(tile))
	}
	p.ball = s.Spawn(entity.None, geom.Identity())
	s.ApplyQueues()
}

// ballMesh returns a sphere of radius 1, round which a picture fits twice.
func ballMesh() *model.Mesh {
	const sides, rows = 64, 32
	m := &model.Mesh{Bounds: geom.Box{Min: mgl32.Vec3{-1, -1, -1}, Max: mgl32.Vec3{1, 1, 1}}}
	for i := range uint32((sides + 1) * (rows + 1)) {
		side, row := i%(sides+1), i/(sides+1)
		uv := mgl32.Vec2{2*float32(side)/sides - 0.5, float32(row) / rows}
		longitude, fromTop := math.Pi*(uv.X()-0.5), math.Pi*uv.Y()
		at := mgl32.Vec3{geom.Sin(longitude) * geom.Sin(fromTop), geom.Cos(fromTop), geom.Cos(longitude) * geom.Sin(fromTop)}
		m.Vertices = append(m.Vertices, model.Vertex{Position: at, Normal: at, UV: uv, UV2: uv, Color: mgl32.Vec4{1, 1, 1, 1}})
		if below := i + sides + 1; side < sides && row < rows {
			m.Indices = append(m.Indices, i, below, i+1, i+1, below, below+1)
		}
	}
	m.GenerateTangents(model.DefaultMaterial().Maps[model.NormalMap])
	return m
}

// Show chooses the material, and returns the picture, which is nil until it has first been drawn.
// Call it before drawing, in each frame in which the picture is seen. It does nothing while nothing changes.
func (p *MaterialPreview) Show(recipe material.Recipe) (*gpu.Image, error) {
	s := p.scene
	if p.material == nil || p.material.Key != recipe {
		p.material = s.Assets.Materials.Acquire(recipe)
		entity.TableOf[MeshRenderer](s.Entities).Set(p.ball, MeshRenderer{p.meshes.Acquire(asset.Ref{}), p.material, DefaultStyle()})
	}
	if now := p.content(); now != p.shown && now.material != nil {
		if err := s.Update(0); err != nil {
			return nil, err
		}
		p.shown, p.due = p.content(), true
	}
	if p.Draws == 0 {
		return nil, nil
	}
	return p.image, nil
}

func (p *MaterialPreview) content() previewContent {
	return previewContent{p.material.Value, p.scene.Assets.Meshes.Lookup(p.scene.Kinds.MeshRenderer.Initial().Mesh).Value}
}

// Record draws the picture if it is out of date. Call it in every frame, outside any pass.
func (p *MaterialPreview) Record(frame *gpu.Frame) error {
	if !p.due {
		return nil
	}
	p.due = false
	p.Draws++
	return p.view.DrawInto(frame, p.image)
}

// Close frees the preview after the frames in flight.
func (p *MaterialPreview) Close() {
	_ = p.scene.Close() // Show has returned any error.
	p.image.Destroy()
}
