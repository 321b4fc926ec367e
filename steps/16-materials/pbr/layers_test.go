package pbr_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/graph"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/steps/10-atmosphere/fog"
	"github.com/cairn/cairn/steps/11-animation/animation"
	"github.com/cairn/cairn/steps/16-materials/pbr"
)

const side, middle = 65, 65 * 65 / 2 // pixels

var (
	black, white = mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}
	origin, eye  = mgl32.Vec3{}, mgl32.Vec3{0, 0, 4}
)

// pane describes a glTF file of a square with sides of 2 m that faces +Z.
type pane struct {
	color               mgl32.Vec3
	metallic, roughness float32
	extensions          string     // JSON members, in which $ stands for "KHR_materials_"
	members             string     // further members of the material, each followed by a comma
	texels              [][4]uint8 // Each texture has one texel.
	skinned             bool       // Its joint's clip holds it 10 m to the right.
}

const clearGlass = `"$transmission": {"transmissionFactor": 1}`

func dataURI(data []byte) string { return "data:;base64," + base64.StdEncoding.EncodeToString(data) }

func (p pane) file(t testing.TB) []byte {
	var textures, images []string
	for i, texel := range p.texels {
		var data bytes.Buffer
		require.NoError(t, png.Encode(&data, &image.NRGBA{Pix: texel[:], Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
		textures, images = append(textures, fmt.Sprintf(`{"source": %d}`, i)), append(images, fmt.Sprintf(`{"uri": %q}`, dataURI(data.Bytes())))
	}
	buffer, err := binary.Append(nil, binary.LittleEndian, []float32{
		-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, // positions
		0, 1, 1, 1, 0, 0, 1, 0, // UVs
		1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, // weights
		0, 1, 10, 0, 0, 10, 0, 0, // times and translations
	})
	require.NoError(t, err)
	nodes, attributes := `"nodes": [{"mesh": 0}]`, ""
	if p.skinned {
		attributes = `, "WEIGHTS_0": 2, "JOINTS_0": 5`
		nodes = `"nodes": [{"mesh": 0, "skin": 0}, {}], "skins": [{"joints": [1]}],
			"animations": [{"samplers": [{"input": 3, "output": 4}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]`
	}
	return fmt.Appendf(nil, `{"asset": {"version": "2.0"}, %s, "textures": [%s], "images": [%s],
		"meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1 %s}}]}],
		"materials": [{%s "extensions": {%s}, "pbrMetallicRoughness": {"baseColorFactor": [%g, %g, %g, 1], "metallicFactor": %g, "roughnessFactor": %g}}],
		"buffers": [{"byteLength": 176, "uri": %q}], "bufferViews": [{"buffer": 0, "byteLength": 176}], "accessors": [
			{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
			{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2", "byteOffset": 48},
			{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC4", "byteOffset": 80},
			{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "byteOffset": 144},
			{"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3", "byteOffset": 152},
			{"componentType": 5121, "count": 4, "type": "VEC4"}]}`,
		nodes, strings.Join(textures, ","), strings.Join(images, ","), attributes, p.members, strings.ReplaceAll(p.extensions, "$", "KHR_materials_"),
		p.color[0], p.color[1], p.color[2], p.metallic, p.roughness, dataURI(buffer))
}

type lab struct{ *enginetest.Lab }

// run starts a case with an empty scene in even light of some colour. The cases share a lab, since its pipelines take most of the time.
func (l lab) run(t *testing.T, name string, surroundings mgl32.Vec3, test func(*testing.T, lab)) {
	l.Clear()
	if l.Backdrop.ClearColor != surroundings {
		l.Backdrop.ClearColor = surroundings
		for range 12 { // The environment follows a change over several frames.
			l.Draw(0)
		}
	}
	t.Run(name, func(t *testing.T) { test(t, l) })
}

func (l lab) place(at geom.Transform, p pane) entity.ID {
	return l.Spawn(entity.None, at, l.Model(l.WriteFile(".gltf", p.file(l.T))))
}

// see returns the middle pixel of a picture that has one more pane in it.
func (l lab) see(at geom.Transform, p pane) mgl32.Vec3 {
	defer l.Remove(l.place(at, p))
	return l.Look(eye, origin)[middle]
}

// card spawns a glowing card 3 m behind the origin, between two values of x.
func (l lab) card(left, right float32, color mgl32.Vec3) entity.ID {
	return l.Box(mgl32.Vec3{left, -9, -3.01}, mgl32.Vec3{right, 9, -3}, engine.Style{Tint: black.Vec4(1), Glow: color})
}

func (l lab) light(toLight mgl32.Vec3) {
	l.Spawn(entity.None, geom.Facing(origin, toLight.Mul(-1)), engine.With(render.DirectionalLight{LightColor: render.White(1)}))
}

func (l lab) ran(name string) bool {
	return slices.ContainsFunc(l.View().Graph.Passes(), func(p *graph.Pass) bool { return p.Name == name && p.Ran })
}

func turned(degrees float32) geom.Transform {
	return geom.Transform{Rotation: mgl32.QuatRotate(mgl32.DegToRad(degrees), geom.Up()), Scale: white}
}

func assertColor(t *testing.T, want, got mgl32.Vec3, tolerance float64, message ...any) {
	t.Helper()
	assert.InDeltaSlice(t, want[:], got[:], tolerance, message...)
}

func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

func TestLayers(t *testing.T) {
	l := lab{enginetest.New(t, side, side, fog.Feature(), animation.Feature(), pbr.Feature())}
	enginetest.Find[*fog.Settings](l.Lab).On = false

	l.run(t, "absorption follows Beer and Lambert", black, absorption)
	l.run(t, "refraction follows Snell", black, refraction)
	l.run(t, "rough glass blurs what is far behind it", black, blur)
	l.run(t, "thin glass shows other glass", black, stackedPanes)
	l.run(t, "hollow glass tints its own far side", black, hollowGlass)
	l.run(t, "only dark glass casts a shadow", black, glassShadows)
	l.run(t, "skinned glass follows its joint", black, skinnedGlass)
	l.run(t, "only frames with layers pay for them", black, passesOnDemand)
	l.run(t, "a coat has its own roughness and normal", black, coatHighlight)
	l.run(t, "sheen follows its formula", black, sheenInLight)
	l.run(t, "no layer shows in a white furnace", white, furnace)
	l.run(t, "reflectance follows Fresnel", white, reflectance)
	l.run(t, "sheen's albedo is its integral", white, sheenInEvenLight)
	l.run(t, "glass does not add to the fog", white, glassInFog)
}

func absorption(t *testing.T, l lab) {
	l.card(-9, 9, white)
	const volume = clearGlass + `, "$volume": {"thicknessFactor": %g, "attenuationDistance": 0.5, "attenuationColor": [0.8, 0.5, 0.2] %s}`
	after := func(metres float32) mgl32.Vec3 { // The surface reflects 4%.
		return mgl32.Vec3{pow(0.8, metres/0.5), pow(0.5, metres/0.5), pow(0.2, metres/0.5)}.Mul(0.96)
	}
	for _, thickness := range []float32{0, 0.01, 0.25, 1} {
		assertColor(t, after(thickness), l.see(geom.Identity(), pane{color: white, extensions: fmt.Sprintf(volume, thickness, "")}), 0.005, thickness)
	}
	mapped := pane{color: white, extensions: fmt.Sprintf(volume, 1.0, `, "thicknessTexture": {"index": 0}`), texels: [][4]uint8{{0, 51, 0, 255}}}
	stretched := geom.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 3}}
	assertColor(t, after(0.2*3), l.see(stretched, mapped), 0.005, "The map and the node's scale multiply the thickness.")

	partly := pane{color: white, extensions: `"$transmission": {"transmissionFactor": 0.5, "transmissionTexture": {"index": 0}}`, texels: [][4]uint8{{102, 0, 0, 255}}}
	assertColor(t, white.Mul(0.96*0.5*0.4), l.see(geom.Identity(), partly), 0.005)
	assertColor(t, black, l.see(geom.Identity(), pane{color: white, metallic: 1, extensions: clearGlass}), 0.005, "A metal transmits nothing.")
	assertColor(t, white, l.see(geom.Identity(), pane{extensions: clearGlass, members: `"alphaMode": "MASK", "alphaCutoff": 2,`}), 0.005, "A hole is no glass.")
}

// The middle ray meets a slab at 45 degrees, and leaves it to one side. A strip two pixels wide lies behind that point.
func refraction(t *testing.T, l lab) {
	const metres = 1.5
	for _, ior := range []float64{1, 1.33, 2.4} {
		turn := math.Pi/4 - math.Asin(math.Sin(math.Pi/4)/ior)
		x, z := float32(-metres*math.Sin(turn)), float32(-metres*math.Cos(turn))
		x *= (eye.Z() + 3) / (eye.Z() - z)
		slab := pane{color: white, extensions: fmt.Sprintf(clearGlass+`, "$ior": {"ior": %g}, "$volume": {"thicknessFactor": %g}`, ior, metres)}
		strip := l.card(x-0.12, x+0.12, white)
		assert.Greater(t, l.see(turned(45), slab).X(), float32(0.7), "ior %g", ior)

		// An object in front of the glass must not show in it.
		l.Remove(strip)
		post := l.Box(mgl32.Vec3{-2, -1, 1.99}, mgl32.Vec3{-0.05, 1, 2}, engine.Style{Tint: black.Vec4(1), Glow: white})
		assertColor(t, black, l.see(turned(45), slab), 0.01, "ior %g", ior)
		l.Remove(post)
	}
}

func blur(t *testing.T, l lab) {
	l.card(-9, 0.25, black)
	l.card(0.25, 9, white)
	leak := func(roughness, z float32) float32 {
		return l.see(geom.At(mgl32.Vec3{0, 0, z}), pane{color: white, roughness: roughness, extensions: clearGlass}).X()
	}
	assert.Zero(t, leak(0, 2))
	assert.Greater(t, leak(0.5, 2), float32(0.05))
	assert.Greater(t, leak(0.8, 2), leak(0.5, 2))
	assert.Less(t, leak(0.8, 2), float32(0.5))
	assert.Less(t, leak(0.8, -2.9), float32(0.01), "What touches frosted glass is sharp.")
}

func stackedPanes(t *testing.T, l lab) {
	l.card(-9, 9, white)
	l.place(geom.At(mgl32.Vec3{0, 0, -1}), pane{color: mgl32.Vec3{1, 0.5, 0.5}, extensions: clearGlass})
	got := l.see(geom.Identity(), pane{color: mgl32.Vec3{1, 1, 0.2}, extensions: clearGlass})
	assertColor(t, mgl32.Vec3{1, 0.5, 0.1}.Mul(0.96*0.96), got, 0.005)
}

// Each face of a cube glows white and passes only red, so green and blue come from the near face alone, from whichever side it is seen.
func hollowGlass(t *testing.T, l lab) {
	glass := pane{color: mgl32.Vec3{1, 0, 0}, extensions: clearGlass, members: `"doubleSided": true, "emissiveFactor": [1, 1, 1],`}
	data := l.Kinds.MeshRenderer.Initial()
	data.Material.Base.File = l.Assets.Library.Resolve(l.WriteFile(".gltf", glass.file(t)))
	l.Spawn(entity.None, geom.Identity(), l.Mesh(data))
	for _, from := range []mgl32.Vec3{eye, eye.Mul(-1)} {
		assertColor(t, mgl32.Vec3{1.96, 1, 1}, l.Look(from, origin)[middle], 0.005, from)
	}
}

// The sun shines through a pane that is out of sight, onto a wall.
func glassShadows(t *testing.T, l lab) {
	l.Sun(mgl32.Vec3{-1, 0, -1})
	l.Wall(mgl32.Vec3{-2, -2, -0.1}, mgl32.Vec3{2, 2, 0}, white)
	at, sunlit := geom.At(mgl32.Vec3{3, 0, 3}), white.Mul(math.Sqrt2/2)
	assertColor(t, sunlit, l.see(at, pane{color: white, extensions: clearGlass}), 0.01)
	assertColor(t, black, l.see(at, pane{color: white.Mul(0.2), extensions: clearGlass}), 0.01)
	frame := pane{color: white, extensions: `"$transmission": {"transmissionFactor": 1, "transmissionTexture": {"index": 0}}`, texels: [][4]uint8{{0, 255, 255, 255}}}
	assertColor(t, black, l.see(at, frame), 0.01, "The map makes this part opaque.")
}

func skinnedGlass(t *testing.T, l lab) {
	l.card(-9, 9, white)
	glass := pane{color: mgl32.Vec3{1, 0.5, 0}, extensions: clearGlass + `, "$volume": {"thicknessFactor": 1}`, skinned: true}
	assertColor(t, glass.color.Mul(0.96), l.see(geom.At(mgl32.Vec3{-10, 0, 0}), glass), 0.005)
	assertColor(t, white, l.see(geom.Identity(), glass), 0.005)
}

func passesOnDemand(t *testing.T, l lab) {
	l.see(geom.Identity(), pane{color: white, extensions: `"$ior": {"ior": 1.5}`})
	assert.False(t, l.ran("layers") || l.ran("background"))
	l.see(geom.At(mgl32.Vec3{0, 0, 9}), pane{color: white, extensions: clearGlass})
	assert.False(t, l.ran("layers") || l.ran("background"), "This glass is behind the camera.")
	l.place(geom.Identity(), pane{color: white, extensions: clearGlass + `, "$volume": {"thicknessFactor": 1}`})
	l.Box(white.Mul(-0.2).Sub(eye), white.Mul(0.2).Sub(eye), engine.Style{Tint: black.Vec4(1), Glow: white})
	for range 3 {
		assertColor(t, white.Mul(0.96), l.Look(eye, origin)[middle], 0.005, "Glass hides nothing from occlusion culling.")
	}
	assert.True(t, l.ran("background") && !l.ran("layers"))
}

// Head on, GGX has D = 1 / (π α²) and V = 1 / 4, so a highlight of intensity 1 has the brightness F0 / (4 α²).
func coatHighlight(t *testing.T, l lab) {
	l.light(mgl32.Vec3{0, 0, 1})
	const coat = `"$specular": {"specularFactor": 0}, "$clearcoat": {"clearcoatFactor": %g, "clearcoatRoughnessFactor": 0.3 %s}`
	const peak = 0.04 / (4 * 0.09 * 0.09)
	tilted := [][4]uint8{{218, 128, 218, 255}}
	for name, test := range map[string]struct {
		pane
		want float32
	}{
		"whole":           {pane{extensions: fmt.Sprintf(coat, 1.0, "")}, peak},
		"half":            {pane{extensions: fmt.Sprintf(coat, 0.5, "")}, peak / 2},
		"blended":         {pane{extensions: fmt.Sprintf(coat, 1.0, ""), members: `"alphaMode": "BLEND",`}, peak},
		"cut out":         {pane{extensions: fmt.Sprintf(coat, 1.0, ""), members: `"alphaMode": "MASK",`}, peak},
		"on a bumpy base": {pane{extensions: fmt.Sprintf(coat, 1.0, ""), members: `"normalTexture": {"index": 0},`, texels: tilted}, peak},
		"bumpy":           {pane{extensions: fmt.Sprintf(coat, 1.0, `, "clearcoatNormalTexture": {"index": 0}`), texels: tilted}, 0},
	} {
		test.roughness = 1
		assertColor(t, white.Mul(test.want), l.see(geom.Identity(), test.pane), 0.02, name)
	}
}

// sheenBRDF is the formula of KHR_materials_sheen, with the simpler of its two visibility terms.
func sheenBRDF(nl, nv, nh, roughness float32) float32 {
	alpha := roughness * roughness
	return (2 + 1/alpha) * pow(max(1-nh*nh, 0), 0.5/alpha) / (2 * math.Pi) / (4 * (nl + nv - nl*nv))
}

const sheenAlone = `"$specular": {"specularFactor": 0}, "$sheen": {"sheenColorFactor": [1, 0.5, 0], "sheenRoughnessFactor": %g}`

func sheenInLight(t *testing.T, l lab) {
	l.light(mgl32.Vec3{0, 0, 1})
	for _, roughness := range []float32{0.4, 0.9} {
		const cosine = 0.5 // The light and the eye are both 60 degrees from the normal.
		want := mgl32.Vec3{1, 0.5, 0}.Mul(math.Pi * sheenBRDF(cosine, cosine, cosine, roughness) * cosine)
		assertColor(t, want, l.see(turned(60), pane{extensions: fmt.Sprintf(sheenAlone, roughness)}), 0.005, roughness)
	}
}

func sheenInEvenLight(t *testing.T, l lab) {
	for _, roughness := range []float32{0.3, 0.6, 1} {
		for _, degrees := range []float32{0, 45, 75} {
			const steps = 100
			toEye, albedo := mgl32.Vec3{geom.Sin(mgl32.DegToRad(degrees)), 0, geom.Cos(mgl32.DegToRad(degrees))}, float32(0)
			for i := range steps * steps {
				nl, around := (float32(i/steps)+0.5)/steps, (float32(i%steps)+0.5)/steps*2*math.Pi
				toLight := mgl32.Vec2{geom.Cos(around), geom.Sin(around)}.Mul(pow(1-nl*nl, 0.5)).Vec3(nl)
				albedo += sheenBRDF(nl, toEye.Z(), toLight.Add(toEye).Normalize().Z(), roughness) * nl * 2 * math.Pi / (steps * steps)
			}
			got := l.see(turned(degrees), pane{extensions: fmt.Sprintf(sheenAlone, roughness)})
			assertColor(t, mgl32.Vec3{1, 0.5, 0}.Mul(albedo), got, 0.02, "roughness %g at %g degrees", roughness, degrees)
		}
	}
}

func furnace(t *testing.T, l lab) {
	const coat, sheen = `"$clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.4}`, `"$sheen": {"sheenColorFactor": [1, 1, 1], "sheenRoughnessFactor": 0.5}`
	const dense, thick = `"$ior": {"ior": 2.4}, "$specular": {"specularFactor": 0.6}`, `"$volume": {"thicknessFactor": 1}`
	var worst float32
	for _, extensions := range [][]string{{coat}, {sheen}, {dense}, {clearGlass}, {clearGlass, thick}, {coat, sheen, dense, thick, clearGlass}} {
		for _, finish := range []mgl32.Vec2{{0, 0}, {0, 0.5}, {0.5, 1}, {1, 0.3}} {
			file := l.WriteFile(".gltf", pane{color: white, metallic: finish[0], roughness: finish[1], extensions: strings.Join(extensions, ",")}.file(t))
			data := l.Kinds.MeshRenderer.Initial()
			data.Mesh = asset.Ref{File: l.Assets.Library.Resolve("builtin:balls.glb"), Key: "ball/clear glass"}
			data.Material.Base.File = l.Assets.Library.Resolve(file)
			ball := l.Spawn(entity.None, geom.Transform{Rotation: mgl32.QuatIdent(), Scale: white.Mul(6)}, l.Mesh(data))
			for _, pixel := range l.Look(eye, origin) {
				worst = max(worst, mgl32.Abs(pixel.Y()-1))
			}
			assert.True(t, l.ran("layers") || l.ran("background"))
			require.Less(t, worst, float32(0.02), "%v with metal and roughness %v", extensions, finish)
			l.Remove(ball)
		}
	}
	t.Logf("the worst pixel is off by %.2f%%", 100*worst)
}

func reflectance(t *testing.T, l lab) {
	for _, ior := range []float32{1, 1.33, 2.4} {
		got := l.see(geom.Identity(), pane{extensions: fmt.Sprintf(`"$ior": {"ior": %g}`, ior)})
		assertColor(t, white.Mul(pow((ior-1)/(ior+1), 2)), got, 0.002, ior)
	}
	assertColor(t, mgl32.Vec3{0.02, 0.2, 0.5}, l.see(geom.Identity(), pane{extensions: `"$specular": {"specularFactor": 0.5, "specularColorFactor": [1, 10, 100]}`}), 0.002)
	assertColor(t, black, l.see(turned(80), pane{extensions: `"$specular": {"specularFactor": 0}`}), 0.002, "The factor scales grazing reflections too.")
	assertColor(t, white.Mul(0.96), l.see(geom.Identity(), pane{color: black, members: `"emissiveFactor": [1, 1, 1],`,
		extensions: `"$specular": {"specularFactor": 0}, "$clearcoat": {"clearcoatFactor": 1}`}).Sub(white.Mul(0.04)), 0.003, "A coat dims emission.")

	// These are more maps than there are spare bindings, so the last ones borrow those of the main maps.
	crowded := pane{
		members: `"occlusionTexture": {"index": 0},`,
		extensions: `"$clearcoat": {"clearcoatFactor": 1, "clearcoatTexture": {"index": 1}, "clearcoatRoughnessTexture": {"index": 2}},
			"$specular": {"specularColorFactor": [10, 10, 10], "specularColorTexture": {"index": 3}, "specularTexture": {"index": 4}}`,
		texels: [][4]uint8{{255, 0, 0, 255}, {0, 9, 9, 255}, {9, 9, 9, 255}, {255, 188, 0, 255}, {1, 1, 1, 51}},
	}
	assertColor(t, mgl32.Vec3{0.4, 0.2, 0}.Mul(0.2), l.see(geom.Identity(), crowded), 0.002)
}

// Glass with an index of 1 neither bends nor reflects light head on, so only a fault can make it show.
func glassInFog(t *testing.T, l lab) {
	air := enginetest.Find[*fog.Settings](l.Lab)
	air.On, air.Density = true, 0.2
	defer func() { air.On = false }()
	l.card(-9, 9, mgl32.Vec3{1, 0, 0})
	want := l.Look(eye, origin)[middle]
	require.Greater(t, want.Y(), float32(0.2), "The fog shows.")
	for _, ior := range []float32{1, 1.05} { // The first is blended, and the second reads the copy.
		glass := pane{color: white, extensions: fmt.Sprintf(clearGlass+`, "$ior": {"ior": %g}, "$volume": {"thicknessFactor": 2}`, ior)}
		assertColor(t, want, l.see(geom.Identity(), glass), 0.005, ior)
	}
}

func TestWithoutTheFeatureNoExtendedMapIsLoaded(t *testing.T) {
	l := lab{enginetest.New(t, side, side)}
	l.Sun(mgl32.Vec3{0, 0, -1})
	glass := pane{color: white, extensions: clearGlass, members: `"occlusionTexture": {"index": 0},`, texels: [][4]uint8{{0, 0, 0, 255}}}
	assertColor(t, white, l.see(geom.Identity(), glass), 0.005)
	assert.Zero(t, l.Assets.Textures.Requests)
}
