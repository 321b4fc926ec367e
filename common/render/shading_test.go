package render_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/rendertest"
)

func TestShading(t *testing.T) {
	l := newLab(t, 33, 33) // not a whole number of tiles
	l.Camera.Position = mgl32.Vec3{0, 0, 4}
	l.run("lights match the formulas", lightsMatchTheFormulas)
	l.run("maps mask the highlight and the emission", mapsMaskHighlightAndEmission)
	l.run("too many directional lights warn once", tooManyDirectionalLights)
	l.run("a crowded cluster loses no light", crowdedCluster)
	l.run("sides, mirrors and uneven scales", sidesAndMirrors)
	l.run("alpha modes", alphaModes)
	l.run("cut-outs keep their coverage", cutOutCoverage)
	l.run("blended instances are drawn far to near", blendedOrder)
	l.run("the solid parts of a blended mesh hide its far faces", blendedSolidParts)
	l.run("normal maps light alike with and without tangents", normalMaps)
	l.run("texture coordinates", textureCoordinates)
	l.run("debug views", debugViews)
	l.run("instances follow the scene", instancesFollowTheScene)
}

func pow(x, y float32) float32 { return float32(math.Pow(float64(x), float64(y))) }

// lamp is a light of any type, with the formula for it. A range of 0 makes it directional, and a cone of 0 a point light.
type lamp struct {
	render.SpotLight
	position, direction mgl32.Vec3
}

func (p lamp) component() engine.Component {
	switch {
	case p.Range == 0:
		return engine.With(render.DirectionalLight{LightColor: p.LightColor})
	case p.OuterCone == 0:
		return engine.With(render.PointLight{LightColor: p.LightColor, Falloff: p.Falloff})
	}
	return engine.With(p.SpotLight)
}

const wallMaterial = "Kd 0.6 0.5 0.4\nKs 0.3 0.4 0.5\nNs 20"

// onWall returns the light that a point of wallMaterial, facing +Z, sends to the eye.
func (p lamp) onWall(at, eye mgl32.Vec3) (light mgl32.Vec3) {
	toLight, strength := p.direction.Normalize().Mul(-1), p.Intensity
	if p.Range > 0 {
		d := p.position.Sub(at).Len()
		toLight = p.position.Sub(at).Normalize()
		strength *= pow(max(1-pow(d/p.Range, 4), 0), 2) / (p.Constant + p.Linear*d + p.Quadratic*d*d)
	}
	if p.OuterCone > 0 {
		inner, outer := geom.Cos(mgl32.DegToRad(p.InnerCone)), geom.Cos(mgl32.DegToRad(p.OuterCone))
		s := mgl32.Clamp((-toLight.Dot(p.direction.Normalize())-outer)/(inner-outer), 0, 1)
		strength *= s * s * (3 - 2*s)
	}
	diffuse, specular := mgl32.Vec3{0.6, 0.5, 0.4}, mgl32.Vec3{0.3, 0.4, 0.5}
	lambert, highlight := max(toLight.Z(), 0), pow(max(toLight.Add(eye.Sub(at).Normalize()).Normalize().Z(), 0), 20)
	for i := range light {
		light[i] = p.Color[i] * strength * (diffuse[i]*(p.Ambient+p.Diffuse*lambert) + specular[i]*p.Specular*highlight*lambert)
	}
	return light
}

// The deferred and the forward pass must both give Blinn-Phong's answer.
func lightsMatchTheFormulas(_ *testing.T, l *lab) {
	sun := lamp{position: mgl32.Vec3{0.5, 0.3, 1.5}, direction: mgl32.Vec3{-0.4, -0.2, -2}}
	sun.LightColor = render.LightColor{Color: mgl32.Vec3{1, 0.8, 0.6}, Intensity: 1.2, Ambient: 0.1, Diffuse: 0.7, Specular: 0.9}
	behind, point := sun, sun
	behind.direction, point.Falloff = mgl32.Vec3{0, 1, 0.01}, render.Falloff{Range: 3, Constant: 0.8, Linear: 0.2, Quadratic: 0.1}
	spot := point
	spot.InnerCone, spot.OuterCone = 20, 45
	var many []lamp
	for i := range 100 {
		faint := []lamp{point, spot}[i%2]
		faint.Intensity, faint.position = 0.04, mgl32.Vec3{float32(i)/25 - 2, 0, 1}
		many = append(many, faint)
	}

	eye := l.Camera.Position
	for name, test := range map[string]struct {
		lamps  []lamp
		offset mgl32.Vec3 // of the whole scene
	}{
		"directional": {lamps: []lamp{sun}}, "behind the wall": {lamps: []lamp{behind}},
		"point": {lamps: []lamp{point}}, "spot": {lamps: []lamp{spot}}, "many": {lamps: many},
		"far from the origin": {[]lamp{point}, mgl32.Vec3{3000, 0, -2000}},
	} {
		for _, alpha := range []float32{1, 0.9} {
			l.run(fmt.Sprint(name, " with alpha ", alpha), func(t *testing.T, l *lab) {
				l.square(pose(test.offset, white.Mul(3), 0, forward), fmt.Sprint(wallMaterial, "\nd ", alpha), engine.Style{Tint: white.Vec4(1)})
				for _, p := range test.lamps {
					l.Spawn(entity.None, geom.Facing(p.position.Add(test.offset), p.direction), p.component())
				}
				l.Spawn(entity.None, geom.At(test.offset.Add(mgl32.Vec3{0, 0, 8})), point.component()) // out of reach, behind the camera
				l.Camera.Position = eye.Add(test.offset)
				shot := l.Draw(0)
				assert.Equal(t, len(test.lamps), l.counts().Lights)

				l.Camera.Position = eye
				for i := 0; i < l.width*l.height && !t.Failed(); i += 5 {
					x, y := i%l.width, i/l.width
					ray, want := l.ray(x, y), black
					for _, p := range test.lamps {
						want = want.Add(p.onWall(ray.At(-ray.Origin.Z()/ray.Direction.Z()), eye))
					}
					rendertest.AssertLight(t, want.Mul(alpha), shot, x, y)
				}
			})
		}
	}
}

func mapsMaskHighlightAndEmission(_ *testing.T, l *lab) {
	style := engine.Style{Tint: white.Vec4(1), Glow: blue.Mul(0.1)}
	l.square(geom.Identity(), wallMaterial+"\nKe 1 0.4 1\nmap_Ks 0.png\nmap_Ke 1.png", style, picture.Solid(255, 0, 0), picture.Solid(0, 255, 0))
	l.Spawn(entity.None, geom.Identity(), engine.With(render.DirectionalLight{LightColor: render.LightColor{Color: white, Intensity: 1, Specular: 1}}))
	l.expect(mgl32.Vec3{0.3, 0.4, 0.1})
}

func tooManyDirectionalLights(t *testing.T, l *lab) {
	l.cube(origin, white, engine.Style{Tint: white.Mul(0.1).Vec4(1)})
	for range 6 {
		l.Sun(forward)
	}
	before := notice.Count()
	l.expect(white.Mul(0.4))
	l.expect(white.Mul(0.4))
	assert.Equal(t, before+1, notice.Count())
}

func crowdedCluster(t *testing.T, l *lab) {
	light := render.PointLight{LightColor: render.LightColor{Color: white, Intensity: 0.002, Ambient: 1}, Falloff: render.Falloff{Range: 50, Constant: 1}}
	for _, count := range []int{render.ClusterRoom, render.ClusterRoom + 1, 400} {
		l.Clear()
		l.cube(origin, white, engine.DefaultStyle())
		for range count {
			l.Spawn(entity.None, geom.At(mgl32.Vec3{0, 0, 1}), engine.With(light))
		}
		l.Debug.View = ""
		l.expect(white.Mul(light.Intensity * float32(count)))
		l.Debug.View = "clusters"
		shown := l.Draw(0).NRGBAAt(l.width/2, l.height/2)
		assert.Equal(t, count > render.ClusterRoom, shown.B > 150 && shown.R > 150, "Only a crowded cluster is magenta, and %d lights show as %v.", count, shown)
	}
}

// expectQuad checks the colour of one quad alone, in light that travels some way.
func (l *lab) expectQuad(want, travelling mgl32.Vec3, at geom.Transform, q quad) {
	l.T.Helper()
	l.Clear()
	l.Sun(travelling)
	l.quad(at, q)
	l.expect(want)
}

func scaled(x, y, z float32) geom.Transform { return pose(origin, mgl32.Vec3{x, y, z}, 0, forward) }

func sidesAndMirrors(_ *testing.T, l *lab) {
	turned, back := pose(origin, white, 180, geom.Up()), forward.Mul(-1)
	l.expectQuad(white, forward, scaled(-1, 1, 1), quad{})
	l.expectQuad(black, back, scaled(1, 1, -1), quad{material: `"extensions": {"KHR_materials_unlit": {}},`})
	l.expectQuad(black, back, turned, quad{material: `"emissiveFactor": [1, 1, 1],`})
	l.expectQuad(white, forward, turned, quad{material: `"doubleSided": true,`})
	l.expectQuad(white, back, geom.Identity(), quad{material: `"extensions": {"KHR_materials_unlit": {}},`})

	// A stretch of 3 along X turns the edge (1, 0, -1) into (3, 0, -1), and so the normal into (1, 0, 3).
	l.Clear()
	l.Sun(forward)
	stretch, child := l.Spawn(entity.None, scaled(3, 1, 1)), l.quad(pose(origin, white, 45, geom.Up()), quad{})
	l.Load()
	require.NoError(l.T, l.Entities.SetParent(child, stretch))
	l.expect(white.Mul(mgl32.Vec3{1, 0, 3}.Normalize().Z()))
}

func alphaModes(_ *testing.T, l *lab) {
	sheet := func(mode string, color mgl32.Vec3, alpha float32) quad {
		return quad{material: fmt.Sprintf(`"alphaMode": %q,`, mode), pbr: fmt.Sprintf(`"baseColorFactor": [%v, %v, %v, %v],`, color[0], color[1], color[2], alpha)}
	}
	l.expectQuad(white, forward, geom.Identity(), sheet("OPAQUE", white, 0))
	l.expectQuad(black, forward, geom.Identity(), sheet("MASK", white, 0.4))
	l.expectQuad(white, forward, geom.Identity(), sheet("MASK", white, 0.6))

	*l.Switch("shadows") = false
	defer func() { *l.Switch("shadows") = true }()
	l.expectQuad(red.Mul(0.5), forward, geom.At(forward.Mul(-1)), sheet("BLEND", red, 0.5))
	l.quad(geom.Identity(), sheet("BLEND", green, 0.5))
	l.quad(geom.At(forward), sheet("OPAQUE", blue, 1))
	l.quad(geom.At(forward.Mul(2)), sheet("BLEND", white, 0.5)) // hidden by the opaque one
	l.expect(mgl32.Vec3{0.5, 0.25, 0.25})
}

// Each picture has upright stripes, 16 texels apart. The square fills the view, and repeats its picture to shrink it.
func cutOutCoverage(t *testing.T, l *lab) {
	fence := func(x int) uint8 { return 255 * uint8(1-min(x/5, 1)) }
	ramp := func(x int) uint8 { return uint8(17 * x) }
	for name, c := range map[string]struct {
		alpha        func(x int) uint8
		cutoff, want float64
	}{
		"a fence":                   {fence, 0.5, 5.0 / 16},
		"a fence with a low cutoff": {fence, 0.1, 5.0 / 16},
		"soft edges":                {ramp, 0.75, 0.25},
		"no holes":                  {func(int) uint8 { return 160 }, 0.5, 1},
	} {
		stripes := image.NewNRGBA(image.Rect(0, 0, 64, 64))
		for i := range 64 * 64 {
			alpha := c.alpha(i % 16)
			shade := 255 * min(alpha, 1) // Holes are black, which must not darken the rest.
			copy(stripes.Pix[4*i:], []uint8{shade, shade, shade, alpha})
		}
		for _, repeats := range []int{1, 5, 40} {
			l.Clear()
			l.quad(geom.Transform{Rotation: mgl32.QuatIdent(), Scale: white.Mul(2.5)}, quad{
				material: fmt.Sprintf(`"alphaMode": "MASK", "alphaCutoff": %v, "emissiveFactor": [1, 1, 1],`, c.cutoff),
				pbr:      fmt.Sprintf(`"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [%[1]d, %[1]d]}}},`, repeats),
				image:    stripes,
			})
			var covered float64
			for _, light := range l.Light() {
				covered += float64(min(light.X(), 1)) / float64(l.width*l.height)
			}
			assert.InDelta(t, c.want, covered, 0.05, "%s, repeated %d times", name, repeats)
		}
	}
}

// The near and the far sheet are one batch, so sorting whole batches would not do.
func blendedOrder(t *testing.T, l *lab) {
	l.square(geom.Identity(), "Kd 0 0 0\nd 0.5", glowing(green))
	l.Load()
	var data engine.MeshRendererData
	for _, glass := range entity.TableOf[engine.MeshRenderer](l.Entities).All() {
		data = engine.MeshRendererData{Mesh: glass.Mesh.Key, Material: glass.Material.Key}
	}
	for z, color := range map[float32]mgl32.Vec3{1: red, -1: blue} {
		data.Style = glowing(color)
		data.CastsShadow = true // which sets these two apart from the middle sheet
		l.Spawn(entity.None, geom.At(mgl32.Vec3{0, 0, z}), engine.With(l.Assets.MeshRenderer(data)))
	}
	l.expect(mgl32.Vec3{0.5, 0.25, 0.125})
	assert.Len(t, l.Batches(), 2)
}

// One mesh has a green card, and then a red one behind it. The green one's map has the alpha under test.
func blendedSolidParts(_ *testing.T, l *lab) {
	const cards = "vt 0.25 0.5\nvt 0.75 0.5\n" +
		"v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv -1 -1 -1\nv 1 -1 -1\nv 0 1 -1\nf 1/1 2/1 3/1\nf 4/2 5/2 6/2\n"
	for alpha, want := range map[uint8]mgl32.Vec3{255: green, 102: {0.6, 0.4, 0}, 0: red} {
		colors := image.NewNRGBA(image.Rect(0, 0, 2, 1))
		copy(colors.Pix, []uint8{0, 255, 0, alpha, 255, 0, 0, 255})
		l.Clear()
		l.quad(geom.Identity(), quad{
			material: `"alphaMode": "BLEND", "extensions": {"KHR_materials_unlit": {}},`, pbr: `"baseColorTexture": {"index": 0},`, image: colors,
		})
		l.Load()
		data := l.Kinds.MeshRenderer.Initial()
		for _, sheet := range entity.TableOf[engine.MeshRenderer](l.Entities).All() {
			data.Material = sheet.Material.Key
		}
		l.Clear()
		data.Mesh = asset.Ref{File: l.Assets.Library.Resolve(l.WriteFile(".obj", []byte(cards)))}
		l.Spawn(entity.None, geom.Identity(), l.Mesh(data))
		l.expect(want)
	}
}

func normalMaps(_ *testing.T, l *lab) {
	leaning, normal := picture.Solid(189, 209, 204), mgl32.Vec3{0.48, 0.64, 0.6} // to the right of the image, and up
	toLight := mgl32.Vec3{0.3, 0.6, 1}.Normalize()
	for _, at := range []geom.Transform{geom.Identity(), scaled(-1, 1, 1), scaled(1, -1, 1), pose(origin, white, -115, forward)} {
		want := white.Mul(at.Matrix().Mat3().Mul3x1(normal).Dot(toLight))
		for _, tangents := range []bool{false, true} {
			l.expectQuad(want, toLight.Mul(-1), at, quad{material: `"normalTexture": {"index": 0},`, image: leaning, tangents: tangents})
		}
	}
}

func textureCoordinates(_ *testing.T, l *lab) {
	corners := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	corners.Pix = []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255} // red, green; blue, white
	for want, test := range map[mgl32.Vec3]struct{ transform, sampler string }{
		red:   {transform: `"scale": [0.5, 0.5]`},
		green: {transform: `"texCoord": 1`},
		blue:  {transform: `"scale": [0.5, 0.5], "rotation": 1.5708`},                         // to (0.25, -0.25), which repeats
		white: {`"scale": [0, 0], "offset": [7.25, 1.25]`, `"wrapS": 33071, "wrapT": 33648,`}, // clamped and mirrored
	} {
		pbr := `"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {` + test.transform + `}}},`
		l.expectQuad(want, forward, geom.Identity(), quad{pbr: pbr, sampler: test.sampler, image: corners})
	}
}

func debugViews(t *testing.T, l *lab) {
	tint := mgl32.Vec3{0.2, 0.4, 0.6}
	l.Wall(mgl32.Vec3{-2, -2, -5}, mgl32.Vec3{2, 2, -4}, tint)
	l.Draw(0)                         // the pyramid holds only what was visible a frame ago
	depth := white.Mul(pow(0.7, 2.2)) // 8 m is three of the ten doublings from white to black
	for view, want := range map[string]mgl32.Vec3{"albedo": tint, "normal": {pow(0.5, 2.2), pow(0.5, 2.2), 1}, "depth": depth, "pyramid": depth} {
		l.Debug.View = view
		l.expect(want)
		rendertest.AssertLight(t, black, l.Draw(0), 0, 0)
	}
}

func instancesFollowTheScene(t *testing.T, l *lab) {
	for i := range 1000 {
		l.cube(mgl32.Vec3{100 + float32(i), 0, 0}, white, glowing(green))
	}
	color := red.Mul(0.5)
	parent, id := l.Spawn(entity.None, geom.Identity()), l.cube(origin, white, glowing(color))
	l.Load()
	require.NoError(t, l.Entities.SetParent(id, parent))
	l.expect(color)
	assert.Len(t, l.Batches(), 1)
	l.expect(color)
	assert.Zero(t, l.View().UploadedBytes, "Nothing has changed.")

	l.Entities.SetLocal(parent, geom.At(mgl32.Vec3{50, 0, 0}))
	l.expect(black)
	assert.LessOrEqual(t, l.View().UploadedBytes, render.PageBytes)
	l.Entities.SetLocal(parent, scaled(-1, 1, 1))
	l.expect(color)
	assert.Len(t, l.Batches(), 2, "A mirrored instance has a batch to itself.")

	l.Document.Select(parent)
	l.expect(color.Add(mgl32.Vec3{0.16, 0.07, 0}))
	require.NoError(t, l.Entities.SetParent(id, entity.None))
	l.expect(color)

	l.Remove(id)
	l.ApplyQueues()
	l.cube(origin, white, glowing(mgl32.Vec3{0, 3, 0.25})) // it inherits the removed entity's index
	l.expect(mgl32.Vec3{0, 1, 0.25})
	assert.Equal(t, 1001, l.counts().Instances)
}
