package steptest

import (
	"encoding/json"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/base/stats"
)

const firstDeferred = 7

// meanError compares pixel by pixel, in steps of 255.
func meanError(a, b *image.NRGBA) (mean float64) {
	for i := range a.Pix {
		mean += math.Abs(float64(a.Pix[i]) - float64(b.Pix[i]))
	}
	return mean / float64(len(a.Pix)/channelsOfRGBA*3)
}

func TestDeferredKeepsThePicture(t *testing.T) {
	const closeUp = "-camera 0,2,3.5,0,-5 -model "
	stripes := writeFile(t, "stripes.glsl", `Surface surface(Point p, float time) {
		Surface s = standardSurface(p);
		s.emission = vec3(4.0, 0.5, 0.0) * step(0.5, fract(p.position.y * 3.0));
		return s;
	}`)
	cases := map[string]string{
		"the courtyard":   "-frames 3",
		"selected":        "-select Cairn -view cascades",
		"a custom shader": closeUp + writeFile(t, "one.obj", triangle) + " -shader " + stripes,
	}
	if folder := os.Getenv("CAIRN_MODELS"); folder != "" {
		for _, name := range []string{"AlphaBlendModeTest", "NegativeScaleTest", "NormalTangentTest", "MetalRoughSpheresNoTextures"} {
			cases[name] = closeUp + filepath.Join(folder, "gltf", name, name+".glb")
		}
	}
	for name, flags := range cases {
		t.Run(name, func(t *testing.T) {
			if name != "the courtyard" && name != "AlphaBlendModeTest" {
				skipUnlessFull(t)
			}
			args := strings.Fields("-headless -ui=false -frames 1 -size 240x135 " + flags)
			forward, deferred := start(t, "06-shadows", nil, args...), start(t, "07-deferred", nil, args...)
			want, _ := forward.result()
			got, _ := deferred.result()
			t.Logf("mean error %.2f", meanError(want, got))
			assert.Less(t, meanError(want, got), 1.0)
			_, worst := difference(want, got)
			assert.Less(t, worst, float64(maxWorstError))
		})
	}
}

func TestDemos(t *testing.T) {
	firstAndNewest(t, firstDeferred, func(t *testing.T, step string) {
		run := func(flags string) stats.File {
			if step >= "08" { // in so small a picture, some cubes are hidden
				flags += " -off occlusion"
			}
			if step >= "16" { // The cubes are smaller than a pixel, and physically based shading replaces one light with the sky.
				flags += " -off lod,pbr"
			}
			p := start(t, step, nil, strings.Fields("-headless -ui=false -size 64x36 -off shadows -frames 8 "+flags)...)
			_, file := p.result()
			assert.Empty(t, p.said())
			assert.Zero(t, file.AllocsPerFrame, flags)
			return file
		}
		few, many := run("-demo field -count 500"), run("-demo field -count 5000 -lights 300")
		assert.Equal(t, []int{5000, 5000 * 12, 302, few.DrawCalls, 0},
			[]int{many.VisibleInstances, many.Triangles, many.Lights, many.DrawCalls, int(many.Counters["instance_bytes_uploaded"])})

		folder := t.TempDir()
		trace, scene := filepath.Join(folder, "trace.json"), filepath.Join(folder, "swarm.json")
		swarm := run("-demo swarm -count 3000 -trace " + trace + " -save " + scene)
		assert.InDelta(t, 3000*64, swarm.Counters["instance_bytes_uploaded"], 4*64*64, "The engine uploads whole pages, of four batches.")
		assert.Equal(t, swarm.Counters["instance_bytes_uploaded"], run("-scene " + scene).Counters["instance_bytes_uploaded"], "it still moves")
		assert.True(t, json.Valid([]byte(textOf(t, trace))))
		assert.Contains(t, textOf(t, trace), `"gbuffer"`)

		assert.Equal(t, 251, run("-demo city -count 250").Instances, "with the ground")

		for flags, code := range map[string]int{"-demo town": 2, "-demo city -count 0": 2, "-lights -1": 2, "-count 5": 1, "-demo city -scene a": 1, "-trace gone/a": 1} {
			p := start(t, step, nil, strings.Fields("-headless "+flags)...)
			assert.Equal(t, code, p.exitCode(), flags)
			assert.Equal(t, 1, strings.Count(p.said(), "\n"), p.said())
		}
	})
}

func TestViewsAndPanelsInTheEditor(t *testing.T) {
	d := newDesktop(t)
	firstAndNewest(t, firstDeferred, func(t *testing.T, step string) {
		folder, bare := writeScene(t, bareScene)
		e := d.edit(t, step, folder, "-scene", bare, "-save", filepath.Join(folder, "end.json"))
		e.click("menu/Add", "field/Position/y")
		e.enter("0")
		e.click("item/Cube", "panel/Passes", "panel/Profiler", "menu/View", "item/Show", "show/Albedo")
		e.step("mousemove --window WINDOW 500 200 key 4")
		e.close()
		shot, _ := e.result()
		require.Empty(t, strings.TrimPrefix(e.said(), "entities: 1 appeared, 0 went, 1 in all\n"))
		face := shot.NRGBAAt(440, 310)
		assert.InDeltaSlice(t, []int{128, 128, 255}, []int{int(face.R), int(face.G), int(face.B)}, 3, "the normal of the face towards us")
	})
}
