package edit

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
)

func scene(entities string) string {
	return `{"format": "cairn-scene", "version": 1, "entities": [` + "\n" + entities + "]}"
}

func TestFrozenSample(t *testing.T) {
	f := newFixture(t)
	path := writeText(t, filepath.Join(t.TempDir(), "a.json"), firstVersion(t))
	require.NoError(t, f.Open(path))
	assert.False(t, f.Dirty())
	f.frame()
	assert.Equal(t, []string{"/Küche", "Küche/100%s", "100%s/a##b", "/a##b"}, f.outline())
	light, _ := f.lamps.Get(f.named("a##b"))
	assert.Equal(t, lamp{shine{mgl32.Vec3{1, 0.9, 0.8}, 2.5}, 14, []float32{0.5, 1e-7}}, light)
	assert.InDelta(t, -1, f.Transform(f.named("Küche")).Rotation.Rotate(mgl32.Vec3{1, 0, 0}).Z(), 1e-6)
	assert.Equal(t, pose{mgl32.Vec3{0, 1.7, 6}, 15}, f.camera)
	assert.Equal(t, []string{"patrol"}, f.Unknown(f.named("100%s")))
	require.NoError(t, f.Save(path))
	assert.Equal(t, sample(t), readText(t, path))
}

func TestExampleInTheDocsIsAsWritten(t *testing.T) {
	page := strings.ReplaceAll(readText(t, filepath.Join("..", "..", "docs", "scenes.md")), "\r", "")
	_, example, _ := strings.Cut(page, "```json\n")
	example, _, _ = strings.Cut(example, "```")
	f := newFixture(t)
	f.kinds, f.settings = nil, nil
	f.load(example)
	assert.Equal(t, example, f.text())
}

func TestUnknownDataSurvivesEditsAndCopies(t *testing.T) {
	f := newFixture(t)
	f.load(sample(t))
	f.looks.Set(f.named("100%s"), lookData{})
	f.skies.Set(sky{1})
	f.Duplicate(f.named("Küche"))
	text := f.text()
	for _, kept := range []string{`"casts_shadow": false`, `"locked": true`, "18446744073709551615", "sounds/step.wav"} {
		assert.Equal(t, 2, strings.Count(text, kept), kept)
	}
	assert.Contains(t, text, `"stars": true`)
	assert.Contains(t, text, `"id": 10`)
}

func TestSaveAsRewritesPaths(t *testing.T) {
	f, dir := newFixture(t), t.TempDir()
	require.NoError(t, f.Open(writeText(t, filepath.Join(dir, "a.json"), sample(t))))
	deeper := writeText(t, filepath.Join(dir, "levels", "b.json"), "")
	require.NoError(t, f.Save(deeper))
	want := strings.NewReplacer(`"maps/`, `"../maps/`, `"models/`, `"../models/`, `"sounds/`, `"../sounds/`).Replace(sample(t))
	assert.Equal(t, want, readText(t, deeper))
	assert.Equal(t, deeper, f.Path())
}

func TestFolderMovesAndAssetIsRenamed(t *testing.T) {
	dir := t.TempDir()
	old, moved := filepath.Join(dir, "old"), filepath.Join(dir, "moved")
	mesh := writeText(t, filepath.Join(old, "assets", "crate.obj"), "v 0 0 0\n")
	f := newFixtureIn(t, filepath.Dir(mesh))
	f.Create(entity.None, "crate", at(0), f.looks.With(lookData{Mesh: asset.Ref{File: f.library.Resolve(mesh)}}))
	require.NoError(t, f.Save(filepath.Join(old, "a.json")))
	require.NoError(t, os.Rename(old, moved))
	path := filepath.Join(moved, "a.json")
	saved := readText(t, path)

	finds := func(f *fixture, name string) {
		require.NoError(t, f.Open(path))
		f.frame()
		data, _ := f.looks.Get(f.named("crate"))
		assert.Equal(t, f.library.Resolve(filepath.Join(moved, "assets", name)), data.Mesh.File)
		require.NoError(t, f.Save(path))
		assert.Equal(t, strings.Replace(saved, "crate.obj", name, 1), readText(t, path))
	}
	finds(newFixture(t), "crate.obj") // by its path, and without losing the UUID
	for _, suffix := range []string{"", ".meta"} {
		require.NoError(t, os.Rename(filepath.Join(moved, "assets", "crate.obj"+suffix), filepath.Join(moved, "assets", "box.obj"+suffix)))
	}
	finds(newFixtureIn(t, filepath.Join(moved, "assets")), "box.obj")
}

func TestHandWrittenFile(t *testing.T) {
	f := newFixture(t)
	f.load("\ufeff" + strings.ReplaceAll(scene(`
		{"id": 2, "parent": 9007199254740991, "name": "child", "components": {"lamp": {"inner_cone": 5}}},
		{"name": "no id", "parent": null, "components": {"look": null}},
		{"id": 9007199254740991, "name": "p\u00e4rent", "rotation": [0, 0, 0, 2e30]},
		{"id": 3.0, "parent": 9007199254740991, "name": "second"}`), "\n", "\r\n"))
	assert.Equal(t, []string{"/no id", "/pärent", "pärent/child", "pärent/second"}, f.outline())
	assert.Equal(t, at(0), f.Transform(f.named("pärent")))
	light, _ := f.lamps.Get(f.named("child"))
	assert.Equal(t, lamp{shine: f.lamps.Initial().shine, InnerCone: 5}, light)
	assert.Contains(t, f.text(), "\"id\": 4,\n      \"name\": \"no id\"")
}

var malformed = map[string]string{
	``:                          `1:1: expected a value, but the file ends`,
	`{"asset": {"version": 2}}`: `1:1: not a scene: it lacks "format": "cairn-scene"`,
	`[1]`:                       `1:1: not a scene: it lacks "format": "cairn-scene"`,
	`{"format": "cairn-scene"}`: `1:1: the scene has no "version"`,

	`{"format": "cairn-scene", "version": 3, "entities": 0}`:  `1:38: "version": the scene is from a newer program: it is version 3, and this one reads up to 2`,
	`{"format": "cairn-scene", "version": 1, "entities": {}}`: `1:53: "entities": expected a list, found an object`,

	`{"format": "cairn-scene", "version": 1, "settings": {"sky": {"clouds": 1}, "camera": 3}}`: `1:86: "camera": expected an object, found a number`,

	scene(`{"id": 1},`):                            `2:10: JSON does not allow a comma before ']'`,
	scene(`7`):                                     `2:1: expected an object, found a number`,
	scene(`{"id": 1.5}`):                           `2:8: "id": expected a whole number from 1 to 9007199254740991, found 1.5`,
	scene(`{"name": 5}`):                           `2:10: "name": expected a string, found a number`,
	scene(`{"scale": [1, 2]}`):                     `2:11: "scale": expected 3 values, found 2`,
	scene(`{"position": [1, 2, 1e39]}`):            `2:21: 1e39 is too large for a 32-bit float`,
	scene(`{"rotation": [0, 0, 0, 0]}`):            `2:14: "rotation": a quaternion cannot be zero; no rotation is [0, 0, 0, 1]`,
	scene(`{"id": 1}, {"id": 1}`):                  `2:19: "id": an earlier entity also has the id 1`,
	scene(`{"components": {"look": {"mesh": 1}}}`): `2:34: "mesh": expected an asset, as in {"path": "crate.obj"}, found a number`,

	scene(`{"components": {"lamp": {"color": [1, 1, 1, 1]}}}`):             `2:35: "color": expected 3 values, found 4`,
	scene(`{"components": {"look": {}}}, {"parent": 5}`):                   `2:42: "parent": no entity has the id 5`,
	scene(`{"parent": 1}, {"id": 1, "parent": 2}, {"id": 2, "parent": 1}`): `2:36: "parent": entity 1 is its own ancestor`,
}

func TestMalformedFileChangesNothing(t *testing.T) {
	f, path := newFixture(t), filepath.Join(t.TempDir(), "bad.json")
	f.load(sample(t))
	assert.ErrorIs(t, f.Open(path), os.ErrNotExist)
	for text, message := range malformed {
		assert.EqualError(t, f.Open(writeText(t, path, text)), path+":"+message)
		assert.Equal(t, sample(t), f.text())
		assert.Equal(t, 1, f.acquired)
		assert.Empty(t, f.Path())
	}
}

func TestAnyDepth(t *testing.T) {
	const depth = 20000
	entities := []string{`{"id": 1}`}
	for id := depth; id > 1; id-- {
		entities = append(entities, fmt.Sprintf(`{"id": %d, "parent": %d}`, id, id-1))
	}
	f := newFixture(t)
	f.load(scene(strings.Join(entities, ",")))
	before := f.text()
	f.Delete(f.world.FirstChild(entity.None))
	f.Undo()
	assert.True(t, before == f.text())
	assert.Equal(t, depth, f.world.Len())
}

func TestDirtyFollowsTheSave(t *testing.T) {
	f, path := newFixture(t), filepath.Join(t.TempDir(), "a.json")
	f.Begin("Drag")
	f.skies.Set(sky{1})
	assert.Error(t, f.Save(filepath.Join(path, "no folder", "a.json")))
	assert.True(t, f.Dirty())
	require.NoError(t, f.Save(path))
	assert.False(t, f.Dirty())
	f.skies.Set(sky{2})
	assert.True(t, f.Dirty())
	f.Undo()
	assert.False(t, f.Dirty())
	f.Undo()
	f.skies.Set(sky{3})
	assert.True(t, f.Dirty())
}

func FuzzRead(f *testing.F) {
	f.Add(sample(f))
	for text := range malformed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, second := newFixture(t), newFixture(t)
		if _, err := first.read([]byte(text), anywhere); err != nil {
			require.Regexp(t, `^\d+:\d+: [^\n]+$`, err.Error())
			return
		}
		first.load(text)
		second.load(first.text())
		require.Equal(t, first.text(), second.text())
	})
}

func BenchmarkFile(b *testing.B) {
	const entities, family = 100_000, 10
	f, path := newFixture(b), filepath.Join(b.TempDir(), "large.json")
	mesh := asset.Ref{File: f.library.Resolve(filepath.Join(filepath.Dir(path), "crate.obj")), Key: "crate"}
	var parent entity.ID
	for i := range entities {
		if i%family == 0 {
			parent = entity.None
		}
		local := at(float32(i) / 7)
		local.Rotation = mgl32.QuatRotate(float32(i), mgl32.Vec3{0, 1, 0})
		parent, _ = f.world.Spawn(parent, local)
		f.furnish(parent, &snapshot{name: "Crate", values: []Value{f.looks.With(lookData{Mesh: mesh, Tint: mgl32.Vec4{0.1, 0.2, 0.3, 1}})}})
	}
	require.NoError(b, f.Save(path))
	b.Run("Save", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, f.Save(path))
		}
	})
	b.Run("Open", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, f.Open(path))
			f.frame()
		}
	})
}
