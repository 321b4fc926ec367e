package pbr

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/hdr"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/sky"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/internal/test/rendertest"
	"github.com/cairn/cairn/steps/10-atmosphere/gi"
)

func TestLayouts(t *testing.T) {
	rendertest.AssertLayout[uniform](t, shaders.File("capture.comp"), "Environment")
	rendertest.AssertLayout[capture](t, shaders.File("capture.comp"), "Capture")
}

func TestGIMustComeFirst(t *testing.T) {
	assert.NoError(t, checkOrder([]engine.Feature{Feature()}))
	assert.ErrorContains(t, checkOrder([]engine.Feature{Feature(), gi.Feature()}), "after gi")
}

func brightest(picture []mgl32.Vec3) float32 {
	return total(slices.MaxFunc(picture, func(a, b mgl32.Vec3) int { return cmp.Compare(total(a), total(b)) }))
}

func TestShading(t *testing.T) {
	l := newLab(t, side, side)
	mirror := finish{color: white, metallic: 1}

	l.run(t, "a white ball vanishes in a white furnace", func(t *testing.T) {
		l.settings.File = l.file(".hdr", uniformPanorama(white))
		var worst float32
		for _, metallic := range []float32{0, 0.5, 1} {
			for _, roughness := range []float32{0, 0.2, 0.5, 0.8, 1} {
				for _, blended := range []bool{false, true} {
					for _, pixel := range l.picture(l.ball(finish{white, metallic, roughness, blended})) {
						worst = max(worst, mgl32.Abs(total(pixel)/3-1))
					}
				}
			}
		}
		t.Logf("the worst pixel is off by %.2f%%", 100*worst)
		assert.Less(t, worst, float32(0.02))
		assert.Less(t, l.picture(l.ball(finish{color: gold}))[middle].Z(), float32(0.5), "A ball of another colour shows.")
	})

	l.run(t, "deferred equals forward", func(t *testing.T) {
		l.useStudio()
		l.light(mgl32.Vec3{1, 1, 1}, 0.1)
		lamp := render.PointLight{LightColor: render.White(2), Falloff: render.Falloff{Range: 9, Constant: 1, Quadratic: 1}}
		l.Spawn(entity.None, geom.At(mgl32.Vec3{-1, 0, 2}), engine.With(lamp))
		for _, f := range []finish{{gold, 1, 0.2, false}, {gold, 0.4, 0.6, false}, {gold.Mul(0.5), 0, 0.4, false}} {
			deferred := l.picture(l.ball(f))
			f.blended = true
			assert.Less(t, meanError(l.picture(l.ball(f)), deferred), float32(0.01), "%v", f)
		}
	})

	l.run(t, "a mirror shows the sky in the first frame, without its sun", func(t *testing.T) {
		l.Backdrop = render.Backdrop{Sky: sky.Evening(), ShowSky: true}
		l.Backdrop.Sky.SunDirection = mgl32.Vec3{0, 0.5, 1}
		face, plate := mgl32.Vec3{0, 0, 0.5}, l.plate(mirror)
		want := l.Look(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1})[middle]
		got := l.pictureFrom(face.Add(mgl32.Vec3{-1, -1, 1}), face, plate)[middle]
		assert.InDeltaSlice(t, want[:], got[:], 0.01)

		disc := total(l.Look(mgl32.Vec3{}, mgl32.Vec3{0, 0.5, 1})[middle])
		assert.Less(t, total(l.pictureFrom(face.Add(mgl32.Vec3{0, -0.5, 1}), face, plate)[middle]), disc/5)
	})

	l.run(t, "a light takes the place of a panorama's sun", func(t *testing.T) {
		l.settings.File = l.file(".hdr", hdr.Encode(256, 128, func(x, y int) mgl32.Vec3 {
			if (x == 0 || x == 255) && (y == 63 || y == 64) { // These four pixels lie towards +Z, and shine like a light of intensity 1.
				return white.Mul(256 * 128 / (8 * math.Pi))
			}
			return mgl32.Vec3{}
		}))
		plate := l.plate(finish{color: white, roughness: 1})
		assert.InDelta(t, 1, l.picture(plate)[middle].Y(), 0.05, "The panorama alone gives 1.")
		l.light(mgl32.Vec3{0, 0, 1}, 0)
		l.settle()
		assert.InDelta(t, 1, l.picture(plate)[middle].Y(), 0.02, "So do both together.")
	})

	l.run(t, "an old scene keeps its ambient light", func(t *testing.T) {
		l.Backdrop.ClearColor = mgl32.Vec3{0.01, 0.015, 0.04}
		l.light(mgl32.Vec3{1, 1, 0.3}, 0.2)
		blinnPhong := l.ball(finish{})
		blinnPhong.Material.Base, blinnPhong.Tint = asset.Ref{}, gold.Vec4(1)
		for name, test := range map[string]struct {
			data engine.MeshRendererData
			want float32
		}{"Blinn-Phong": {blinnPhong, 0.01}, "glTF": {l.ball(finish{color: gold, roughness: 0.7}), 0.05}} {
			*l.Switch("pbr") = false
			before := l.picture(test.data)
			*l.Switch("pbr") = true
			assert.Less(t, meanError(before, l.picture(test.data)), test.want, name)
		}
	})

	l.run(t, "a small highlight does not flicker", func(t *testing.T) {
		l.light(mgl32.Vec3{0.3, 0.3, 1}, 0)
		ball := l.ball(mirror)
		var sums []float32
		for step := range 8 { // The ball is 14 pixels wide, and moves by one.
			shift := mgl32.Vec3{0.018, 0.007, 0}.Mul(float32(step))
			var sum float32
			for _, pixel := range l.pictureFrom(shift.Add(mgl32.Vec3{0, 0, 8}), shift, ball) {
				sum += total(pixel)
			}
			sums = append(sums, sum)
		}
		t.Log(sums)
		assert.Less(t, slices.Max(sums), 1.6*slices.Min(sums))
	})

	l.run(t, "a changing sky takes one step a frame, and allocates nothing", func(t *testing.T) {
		l.Backdrop = render.Backdrop{Sky: sky.Evening(), ShowSky: true}
		ball, view := l.ball(finish{color: white, metallic: 1, roughness: 0.6}), l.View()
		before := l.picture(ball)
		var most int
		assert.Zero(t, testing.AllocsPerRun(cubeLevels, func() {
			l.Backdrop.Sky.Zenith[0] += 0.1
			l.Step(0)
			frame, err := l.Screen.Frames.Begin()
			if err = cmp.Or(err, view.Draw(frame), l.Screen.Frames.End()); err != nil {
				t.Fatal(err)
			}
			filtered := 0
			for _, pass := range view.Graph.Passes() {
				if pass.Ran && pass.Name == "environment filter" {
					filtered++
				}
			}
			most = max(most, filtered)
		}))
		assert.Equal(t, 1, most)
		l.settle()
		gradual := l.picture(ball)
		assert.Greater(t, gradual[middle].X(), before[middle].X()+0.1)
		*l.Switch("pbr") = false
		l.Draw(0)
		*l.Switch("pbr") = true
		assert.Equal(t, gradual, l.picture(ball), "It ends where doing all at once does.")
	})

	l.run(t, "a panorama is dropped, saved, reloaded and undone", func(t *testing.T) {
		path := l.WriteFile(".hdr", uniformPanorama(white.Mul(1e6)))
		assert.Equal(t, entity.None, l.Place(asset.Ref{File: l.Assets.Library.Resolve(path)}, entity.None, mgl32.Vec3{}))
		l.Step(0)
		l.settings.Intensity = 2e-6
		plate := l.plate(mirror)
		assert.InDelta(t, 2, l.Light()[middle].Y(), 0.02, "It is the backdrop.")
		assert.InDelta(t, 2, l.picture(plate)[middle].Y(), 0.02, "It is reflected.")

		scene := filepath.Join(filepath.Dir(path), "scene.json")
		require.NoError(t, l.Document.Save(scene))
		text, err := os.ReadFile(scene)
		require.NoError(t, err)
		assert.Regexp(t, `"environment": \{\s*"file": \{[^}]*"path": "test.hdr"`, string(text))

		require.NoError(t, os.WriteFile(path, uniformPanorama(white.Mul(2e6)), 0o600))
		l.Assets.Library.Import(l.settings.File)
		for deadline := time.Now().Add(time.Minute); l.picture(plate)[middle].Y() < 3.9; {
			require.True(t, time.Now().Before(deadline), "The file was not reloaded.")
		}
		l.Document.Undo()
		assert.Zero(t, brightest(l.picture(plate)))
	})
}

func TestCustomSurfaces(t *testing.T) {
	if _, err := exec.LookPath("glslc"); err != nil {
		t.Skip("A custom surface needs glslc.")
	}
	l := newLab(t, side, side)
	draw := func(f finish, body string) []mgl32.Vec3 {
		data := l.ball(f)
		data.Material.Program = l.file(".glsl", fmt.Appendf(nil, "Surface surface(Point p, float time) {\nSurface s = standardSurface(p);\n%s\nreturn s;\n}\n", body))
		return l.picture(data)
	}
	matt, metal := finish{color: white, roughness: 1}, finish{color: gold, metallic: 1, roughness: 0.4}

	l.run(t, "Blinn-Phong's terms look as they did", func(t *testing.T) {
		l.light(mgl32.Vec3{0, 0, 1}, 0.1)
		for _, body := range []string{
			"s.diffuse = vec3(0.2); s.specular = vec3(0.5); s.shininess = 20.0;",
			"s = Surface(p.position, p.normal, vec3(0.2), vec3(0.5), 20, vec3(0), 1);",
			"Surface n; n.position = s.position; n.normal = s.normal; n.diffuse = vec3(0.2); n.specular = vec3(0.5); n.shininess = 20.0; n.emission = vec3(0); n.alpha = 1.0; s = n;",
		} {
			assert.InDelta(t, 0.2*1.1+0.5, draw(metal, body)[middle].Y(), 0.02, body)
		}
	})

	l.run(t, "metal and roughness can be set", func(t *testing.T) {
		l.useStudio()
		want := l.picture(l.ball(metal))
		assert.Less(t, meanError(want, draw(matt, "s.baseColor = vec3(1, 0.77, 0.34); s.metallic = 1.0; s.roughness = 0.4;")), float32(0.002))
		assert.Less(t, meanError(want, draw(finish{white, 1, 0.4, false}, "s.diffuse *= vec3(1, 0.77, 0.34);")), float32(0.002), "An old tint still tints.")
	})

	l.run(t, "it may use the plain names that the passes use", func(t *testing.T) {
		const body = `
			float distribution(float x) { return x * PI; }
			const float visibility = 0.25, environment = 0.5, scale = 2.0;
			Surface surface(Point p, float time) {
				Surface s = standardSurface(p);
				s.emission = vec3(distribution(visibility * environment * scale));
				return s;
			}`
		for _, pi := range []string{"const float PI = 3.14159;", "#define PI 3.14159"} {
			data := l.ball(finish{color: white, roughness: 1, blended: true})
			data.Material.Program = l.file(".glsl", []byte(pi+body))
			assert.InDelta(t, math.Pi/4, l.picture(data)[middle].Y(), 0.01, pi)
		}
	})

	l.run(t, "occlusion dims the surroundings and not the lights", func(t *testing.T) {
		l.settings.File = l.file(".hdr", uniformPanorama(white))
		l.light(mgl32.Vec3{0, 0, 1}, 0)
		assert.InDelta(t, 1+0.4, draw(matt, "s.occlusion = 0.4;")[middle].Y(), 0.02)
		assert.InDelta(t, 3*(1+0.4), draw(matt, "s.occlusion = 0.4; s.baseColor *= 3.0;")[middle].Y(), 0.1, "The colour is above 1.")
	})
}

func TestEditedShadersRemakeWhatIsKept(t *testing.T) {
	l := newLab(t, side, side)
	l.settle()
	ran := map[string]int{}
	for _, pass := range l.View().Graph.Passes() {
		if record := pass.Record; pass.Name == "brdf table" || pass.Name == "environment filter" {
			pass.Record = func(frame *gpu.Frame) error {
				ran[pass.Name]++
				return record(frame)
			}
		}
	}
	l.Draw(0)
	require.Empty(t, ran)
	_, err := l.Screen.Device.ReloadShaders()
	require.NoError(t, err)
	l.settle()
	assert.Equal(t, map[string]int{"brdf table": 1, "environment filter": cubeLevels}, ran)
}

func TestARoofHidesTheSky(t *testing.T) {
	l := newLab(t, side, side, gi.Feature())
	l.Backdrop.ClearColor = white
	enginetest.Find[*gi.Settings](l.Lab).Steps = 0
	l.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, mgl32.Vec3{1, -2, 0}), engine.With(render.DirectionalLight{LightColor: render.White(0.001)}))
	floor := geom.At(mgl32.Vec3{0, -0.5, 0})
	floor.Scale = mgl32.Vec3{60, 1, 60}
	l.Spawn(entity.None, floor, l.Mesh(l.plate(finish{color: white, metallic: 1, roughness: 0.1})))
	reflected := func() float32 { return l.Look(mgl32.Vec3{0, 1.5, 1.5}, mgl32.Vec3{})[middle].Y() }
	assert.InDelta(t, 1, reflected(), 0.02, "in the open")

	l.Wall(mgl32.Vec3{-3, 3, -3}, mgl32.Vec3{3, 3.1, 3}, white)
	roofed := reflected()
	t.Logf("%.2f under a roof", roofed)
	assert.InDelta(t, 0.5, roofed, 0.2, "The roof hides 0.55 of the sky, and reflects a little.")

	for _, at := range []float32{-3.1, 3} {
		l.Wall(mgl32.Vec3{at, 0, -3.1}, mgl32.Vec3{at + 0.1, 3.1, 3.1}, white)
		l.Wall(mgl32.Vec3{-3.1, 0, at}, mgl32.Vec3{3.1, 3.1, at + 0.1}, white)
	}
	assert.Less(t, brightest(l.Look(mgl32.Vec3{0, 1.5, 1.5}, mgl32.Vec3{2, 0, -2}))/3, float32(0.05), "in a closed room, even in its corners")
}
