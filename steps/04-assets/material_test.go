package main

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/mesh"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/test/rendertest"
)

// object returns a white quad at a transform, modified by change.
func (r *rig) object(at mgl32.Mat4, slot model.Slot, pixels *image.NRGBA, change func(*model.Material, []model.Vertex)) Object {
	source := rendertest.Quad(model.DefaultMaterial())
	m := &source.Materials[0]
	m.Diffuse = mgl32.Vec4{1, 1, 1, 1}
	change(m, source.Meshes[0].Vertices)
	var images [model.SlotCount]*gpu.Image
	var err error
	if pixels != nil {
		images[slot], err = r.screen.Device.UploadTexture("map", pixels, gpu.Linear)
		require.NoError(r.t, err)
		r.t.Cleanup(images[slot].Destroy)
	}
	object := Object{Style: defaultStyle, Model: at, Emission: 1}
	object.Mesh, err = mesh.Upload(r.screen.Device, "quad", &source.Meshes[0])
	require.NoError(r.t, err)
	r.t.Cleanup(object.Mesh.Destroy)
	object.Material, err = r.Assets.Factory.New(m, images, nil)
	require.NoError(r.t, err)
	r.t.Cleanup(object.Material.Destroy)
	return object
}

// expect draws objects under a white light that comes from toLight, and checks the middle pixel.
func (r *rig) expect(want, toLight mgl32.Vec3, objects ...Object) {
	r.t.Helper()
	list := DrawList{Camera: r.Camera}
	list.Lights.AddDirectional(DirectionalLight{LightColor{Color: mgl32.Vec3{1, 1, 1}, Intensity: 1, Diffuse: 1}}, toLight.Mul(-1))
	for _, object := range objects {
		if object.Material.Blends() {
			list.Blended = append(list.Blended, object)
		} else {
			list.Objects = append(list.Objects, object)
		}
	}
	material.SortFarToNear(list.Blended, r.Camera.Position)
	shot := r.screen.Draw(func(frame *gpu.Frame) error { return r.renderer.Draw(frame, &list) })
	rendertest.AssertLight(r.t, want, shot, size/2, size/2)
}

var (
	white, black, front = mgl32.Vec3{1, 1, 1}, mgl32.Vec3{}, mgl32.Vec3{0, 0, 1}
	asItIs              = func(*model.Material, []model.Vertex) {}
)

func TestSidesAndMirrors(t *testing.T) {
	r := newRig(t)
	turned := mgl32.HomogRotate3DY(math.Pi)
	r.expect(white, front, r.object(mgl32.Scale3D(-1, 1, 1), 0, nil, asItIs))
	r.expect(black, front, r.object(mgl32.Scale3D(1, 1, -1), 0, nil, asItIs))
	r.expect(black, front, r.object(turned, 0, nil, asItIs))
	r.expect(white, front, r.object(turned, 0, nil, func(m *model.Material, _ []model.Vertex) { m.DoubleSided = true }))
	r.expect(white, front.Mul(-1), r.object(mgl32.Ident4(), 0, nil, func(m *model.Material, _ []model.Vertex) { m.Unlit = true }))
}

func TestAlphaModes(t *testing.T) {
	r := newRig(t)
	sheet := func(z float32, mode model.AlphaMode, color mgl32.Vec4) Object {
		return r.object(mgl32.Translate3D(0, 0, z), 0, nil, func(m *model.Material, _ []model.Vertex) { m.Alpha, m.Diffuse = mode, color })
	}
	r.expect(white, front, sheet(0, model.Opaque, white.Vec4(0)))
	r.expect(black, front, sheet(0, model.Mask, white.Vec4(0.4)))
	r.expect(white, front, sheet(0, model.Mask, white.Vec4(0.6)))
	r.expect(mgl32.Vec3{0.5, 0.25, 0.25}, front,
		sheet(1, model.Blend, mgl32.Vec4{1, 0, 0, 0.5}), sheet(0, model.Blend, mgl32.Vec4{0, 1, 0, 0.5}), sheet(-1, model.Opaque, mgl32.Vec4{0, 0, 1, 1}))
}

func TestNormalMapsLightAlikeWithAndWithoutTangents(t *testing.T) {
	r := newRig(t)
	leaning, normal := picture.Solid(189, 209, 204), mgl32.Vec3{0.48, 0.64, 0.6} // to the right of the image, and up
	withTangents := func(_ *model.Material, vertices []model.Vertex) {
		for i := range vertices {
			vertices[i].Tangent = [4]int16{math.MaxInt16, 0, 0, math.MaxInt16}
		}
	}
	toLight := mgl32.Vec3{0.3, 0.6, 1}.Normalize()
	for _, at := range []mgl32.Mat4{mgl32.Ident4(), mgl32.Scale3D(-1, 1, 1), mgl32.Scale3D(1, -1, 1), mgl32.HomogRotate3DZ(2)} {
		want := white.Mul(at.Mat3().Mul3x1(normal).Dot(toLight))
		r.expect(want, toLight, r.object(at, model.NormalMap, leaning, asItIs))
		r.expect(want, toLight, r.object(at, model.NormalMap, leaning, withTangents))
	}
}

func TestTextureCoordinates(t *testing.T) {
	r := newRig(t)
	corners := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	corners.Pix = []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255} // red, green; blue, white
	for want, m := range map[mgl32.Vec3]model.Map{
		{1, 0, 0}: {Scale: mgl32.Vec2{0.5, 0.5}},
		{0, 1, 0}: {Scale: mgl32.Vec2{1, 1}, UVSet: 1},
		{0, 0, 1}: {Scale: mgl32.Vec2{0.5, 0.5}, Rotation: math.Pi / 2}, // to (0.25, -0.25), which repeats
		{1, 1, 1}: {Offset: mgl32.Vec2{7.25, 1.25}, WrapU: model.Clamp, WrapV: model.Mirror},
	} {
		r.expect(want, front, r.object(mgl32.Ident4(), model.DiffuseMap, corners, func(material *model.Material, vertices []model.Vertex) {
			m.Nearest = true
			material.Maps[model.DiffuseMap] = m
			for i := range vertices {
				vertices[i].UV2 = mgl32.Vec2{0.75, 0.25}
			}
		}))
	}
}
