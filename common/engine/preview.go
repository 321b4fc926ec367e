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
	meshes resource.Pool[asset.Ref, *mesh.Stored] // The ball and the floor are in no file, so they have a pool of their own.
	ball   entity.ID

	material *render.Material
	shown    *material.Material // The picture shows this, or will once Record has run.
	due      bool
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
	p.meshes.Build = func(ref asset.Ref, _ *resource.Needs) (*mesh.Stored, error) {
		if ref.Key == "floor" {
			return e.Assets.Store.Add("preview floor", floorMesh())
		}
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
	s.Camera, s.Shadows.Resolution = render.NewCamera(mgl32.Vec3{0, 1.85, 3.97}, 0, -25), 128
	s.Camera.FieldOfView = 30
	s.Backdrop.Sky = sky.Settings{
		Zenith: mgl32.Vec3{0.2, 0.23, 0.3}, Horizon: mgl32.Vec3{0.5, 0.5, 0.5}, SunColor: mgl32.Vec3{1, 1, 1}, SunDirection: toSun, Clouds: 0.6,
	}
	sun := render.DirectionalLight{LightColor: render.White(0.9)}
	sun.Ambient = 0.2
	s.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, toSun.Mul(-1)), With(sun))

	floor := MeshRenderer{p.meshes.Acquire(asset.Ref{Key: "floor"}), s.Assets.Materials.Acquire(material.Recipe{}), DefaultStyle()}
	s.Spawn(entity.None, geom.At(mgl32.Vec3{0, -1, 0}), With(floor))
	p.ball = s.Spawn(entity.None, geom.Identity())
	s.ApplyQueues()
}

// floorMesh returns a chequerboard of 1 m squares, which have their colours in their vertices.
func floorMesh() *model.Mesh {
	const half = 16
	m := &model.Mesh{Bounds: geom.Box{Min: mgl32.Vec3{-half, 0, -half}, Max: mgl32.Vec3{half, 0, half}}}
	for x := -half; x < half; x++ {
		for z := -half; z < 4; z++ {
			first, grey := uint32(len(m.Vertices)), 0.08+0.1*float32((x+z)&1)
			for corner := range 4 {
				at := mgl32.Vec3{float32(x + corner/2), 0, float32(z + corner%2)}
				m.Vertices = append(m.Vertices, model.Vertex{Position: at, Normal: mgl32.Vec3{0, 1, 0}, Color: mgl32.Vec4{grey, grey, grey, 1}})
			}
			m.Indices = append(m.Indices, first, first+1, first+2, first+2, first+1, first+3)
		}
	}
	return m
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
		entity.TableOf[MeshRenderer](s.Entities).Set(p.ball, MeshRenderer{p.meshes.Acquire(asset.Ref{Key: "ball"}), p.material, DefaultStyle()})
	}
	if now := p.material.Value; now != p.shown && now != nil {
		if err := s.Advance(0); err != nil { // The assets are the other scenes' too, and must not change in the middle of their frame.
			return nil, err
		}
		p.shown, p.due = p.material.Value, true
	}
	if p.Draws == 0 {
		return nil, nil
	}
	return p.image, nil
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
