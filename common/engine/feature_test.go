package engine_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/resource"
	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/test/enginetest"
)

type tintSettings struct{ Red float32 }

func installs(install func(*engine.Scene)) engine.Feature {
	return engine.Feature{Name: "test", Switches: []string{"test"}, Install: func(s *engine.Scene) error {
		install(s)
		return nil
	}}
}

func TestSettingsAreSavedAndKeptWithoutTheirFeature(t *testing.T) {
	feature := installs(func(s *engine.Scene) { engine.Settings(s, "tint", tintSettings{Red: 1}) })
	path := filepath.Join(t.TempDir(), "scene.json")
	l := enginetest.New(t, 1, 1, feature)
	settings := enginetest.Find[*tintSettings](l)
	settings.Red = 0.25
	require.NoError(t, l.Document.Save(path))

	without := enginetest.New(t, 1, 1)
	require.NoError(t, without.Open(path))
	require.NoError(t, without.Document.Save(path))

	l.Document.New()
	l.Step(0)
	assert.EqualValues(t, 1, settings.Red)
	require.NoError(t, l.Open(path))
	assert.EqualValues(t, 0.25, settings.Red)
}

func TestPassesRunByStageWhateverOrderTheyAreAddedIn(t *testing.T) {
	l := enginetest.New(t, 1, 1, installs(func(s *engine.Scene) {
		s.OnView(func(v *render.View) {
			for _, at := range []render.Stage{render.StageLDR, render.StageShadows, render.StageUpload} {
				v.AddPass(at, fmt.Sprint("ours ", int(at))).Record = func(*gpu.Frame) error { return nil }
			}
		})
	}))
	var names []string
	for _, pass := range l.View().Graph.Passes() {
		names = append(names, pass.Name)
	}
	assert.Regexp(t, `^upload,upload lights,upload draws,ours 0,.*,shadows,ours 2,gbuffer,.*,forward,ours 1\d,view,.*resolve$`, strings.Join(names, ","))
}

func TestMistakesInAFeatureAreNamed(t *testing.T) {
	nothing := func(*gpu.Frame) error { return nil }
	for says, extend := range map[string]func(*render.View){
		"pass ours: it has no Record": func(v *render.View) { v.AddPass(render.StageHDR, "ours") },
		"both at binding 4": func(v *render.View) {
			v.AddPass(render.StageHDR, "ours", v.ReadGBuffer(v.Color.Stored(4))...).Record = nothing
		},
		`add the line "#pragma variant COPY"`: func(v *render.View) {
			v.AddCompute(render.StageHDR, "ours", render.GLSL.File("view.comp", "COPY")).Record = nothing
		},
		"none.comp": func(v *render.View) {
			v.AddCompute(render.StageHDR, "ours", render.GLSL.File("none.comp")).Record = nothing
		},
		"there can be at most 32": func(v *render.View) {
			for range 27 {
				v.AddCullView("ours")
			}
		},
	} {
		l := enginetest.New(t, 1, 1, installs(func(s *engine.Scene) { s.OnView(extend) }))
		_, err := l.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format()})
		assert.ErrorContains(t, err, says)
	}

	fog := []render.Hook{{Slot: render.SlotFog, Shaders: render.GLSL}}
	l := enginetest.New(t, 1, 1, engine.Feature{Name: "fog", Hooks: fog}, engine.Feature{Name: "mist", Hooks: fog})
	_, err := l.NewView(engine.ViewConfig{Format: l.Screen.Frames.Format()})
	assert.ErrorContains(t, err, "fill the same slot")

	_, err = engine.New(l.Screen.Device, engine.Config{Features: []engine.Feature{{Name: "fog"}, {Name: "fog"}}})
	assert.ErrorContains(t, err, `two features are named "fog"`)

	none := asset.Simplifier{Levels: func(*model.Mesh) []model.Level { return nil }}
	_, err = engine.New(l.Screen.Device, engine.Config{Features: []engine.Feature{{Name: "a", Simplifier: none}, {Name: "b", Simplifier: none}}})
	assert.ErrorContains(t, err, `the features "a" and "b" both have a simplifier`)

	_, err = engine.New(l.Screen.Device, engine.Config{Options: engine.Options{Off: map[string]bool{"fog": true}}})
	assert.ErrorContains(t, err, `cannot turn off "fog"`)

	e, err := engine.New(l.Screen.Device, engine.Config{Features: []engine.Feature{installs(func(s *engine.Scene) { s.Switch("tset") })}})
	require.NoError(t, err)
	defer e.Close()
	_, err = e.NewScene()
	assert.ErrorContains(t, err, `no feature has "tset"`)
}

func TestAFeatureAddsAKindOfAsset(t *testing.T) {
	type note struct{ File asset.ID }
	decoder := asset.NewDecoder("note", func(name string) bool { return strings.HasSuffix(name, ".note") },
		func(_ string, data []byte) (string, error) { return string(data), nil })
	l := enginetest.New(t, 1, 1, engine.Feature{Name: "notes", Decoders: []asset.Decoder{decoder}})
	shouted := engine.PoolOf(l.Assets, "shouted", func(a *engine.Assets, file asset.ID, needs *resource.Needs) (string, error) {
		return strings.ToUpper(asset.ValueOf[string](resource.Need(needs, &a.Files, file).Value)), nil
	})
	kind := edit.Register(l.Document, "note", note{})
	l.Describe(kind, engine.ComponentInfo{Asset: "note", FromFile: func(file asset.ID) edit.Value { return kind.With(note{file}) }})

	file := l.Assets.Library.Resolve(l.WriteFile(".note", []byte("hello")))
	handle := shouted.Acquire(file)
	defer handle.Release()
	id := l.Place(asset.Ref{File: file}, entity.None, mgl32.Vec3{})
	l.Load()
	assert.Equal(t, "HELLO", handle.Value)
	assert.Equal(t, &note{file}, entity.TableOf[note](l.Entities).Get(id))
}

func TestAFeatureAddsLevelsOfDetail(t *testing.T) {
	coarse := model.Level{Indices: []uint32{0, 1, 2}, Error: 1}
	simplifier := asset.Simplifier{Levels: func(*model.Mesh) []model.Level { return []model.Level{coarse} }}
	l := enginetest.New(t, 1, 1, engine.Feature{Name: "detail", Simplifier: simplifier}, engine.Feature{Name: "other"})
	file := l.Assets.File(engine.CubeFile)
	defer file.Release()
	l.Load()
	assert.Equal(t, []model.Level{coarse}, file.Value.Model.Meshes[0].Levels[1:])
}

func TestTheCoreImportsNoHeavyLibraryAndNoLesson(t *testing.T) {
	deps := func(packages ...string) string {
		out, err := exec.Command("go", append([]string{"list", "-deps"}, packages...)...).Output()
		require.NoError(t, err)
		return string(out)
	}
	assert.NotRegexp(t, `cimgui|common/physics|/oto/|lua|courtyard|/steps/`, deps(".", "../render", "../hud"))
	assert.NotRegexp(t, `common/voxel|lua|courtyard`, deps("../../steps/13-physics/bodies"))
	assert.NotRegexp(t, `courtyard`, deps("../../steps/12-voxels/voxels"))
}

func TestMistakesThatWouldDrawAWrongPictureAreNamed(t *testing.T) {
	file := render.GLSL.File("lighting.comp") // it declares 12 bytes of push constants
	for says, format := range map[string]vk.Format{"gives 0 bytes of push constants": render.ColorFormat, "image ours: its description has no Format": 0} {
		l := enginetest.New(t, 1, 1, installs(func(s *engine.Scene) {
			s.OnView(func(v *render.View) {
				output := v.Graph.Image(gpu.ImageDesc{Name: "ours", Format: format})
				pass := v.AddCompute(render.StageHDR, "ours", file, v.ReadGBuffer(v.ReadLights(output.Stored(render.OutputBinding))...)...)
				pass.Record = func(frame *gpu.Frame) error {
					pass.Cover(frame, nil, v.Size)
					return nil
				}
			})
		}))
		l.Screen.Frame(func(frame *gpu.Frame) error {
			assert.ErrorContains(t, l.View().Draw(frame), says)
			return nil
		})
	}
}
