package edit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
)

type (
	shine struct {
		Color     mgl32.Vec3
		Intensity float32
	}
	lamp struct {
		shine
		InnerCone float32
		Flicker   []float32
	}
	// look stands for a component that holds a handle.
	look     struct{ data *lookData }
	lookData struct {
		Mesh asset.Ref
		Maps [2]asset.Ref
		Tint mgl32.Vec4
	}
	sky  struct{ Clouds float32 }
	pose struct {
		Position mgl32.Vec3
		Yaw      float32
	}
)

// queues is a Scene like that of the steps.
type queues struct {
	world    *entity.World
	spawns   []func()
	removals []entity.ID
}

func (q *queues) Spawn(parent entity.ID, local geom.Transform, components ...func(*entity.World, entity.ID)) entity.ID {
	id := q.world.Reserve()
	q.spawns = append(q.spawns, func() {
		if q.world.Create(id, parent, local) != nil {
			_ = q.world.Create(id, entity.None, local)
			q.Remove(id)
		}
		for _, attach := range components {
			attach(q.world, id)
		}
	})
	return id
}

func (q *queues) Remove(id entity.ID) { q.removals = append(q.removals, id) }

func (q *queues) ApplyQueues() {
	for _, spawn := range q.spawns {
		spawn()
	}
	for _, id := range q.removals {
		q.world.Destroy(id)
	}
	q.spawns, q.removals = nil, nil
}

type fixture struct {
	*Document
	t      require.TestingT
	lamps  *Kind[lamp]
	looks  *Kind[lookData]
	skies  *Settings[sky]
	sky    sky
	camera pose

	acquired, released int
}

func newFixture(t require.TestingT) *fixture { return newFixtureIn(t, "") }

func newFixtureIn(t require.TestingT, assetsFolder string) *fixture {
	library, err := asset.Open(asset.Config{Folder: assetsFolder})
	require.NoError(t, err)
	w := entity.NewWorld()
	f := &fixture{Document: NewDocument(w, &queues{world: w}, library), t: t, sky: sky{Clouds: 0.5}}
	f.looks = RegisterAs(f.Document, "look", lookData{Tint: mgl32.Vec4{1, 1, 1, 1}},
		func(l *look) (lookData, bool) { return *l.data, true },
		func(data lookData) look { f.acquired++; return look{&data} })
	entity.TableOf[look](w).OnDrop(func(*look) { f.released++ })
	f.lamps = Register(f.Document, "lamp", lamp{shine: shine{mgl32.Vec3{1, 1, 1}, 3}})
	f.skies = RegisterSettings(f.Document, "sky", &f.sky)
	RegisterView(f.Document, "camera", &f.camera)
	return f
}

func (f *fixture) frame() {
	f.scene.ApplyQueues()
	f.Update()
	f.world.Update()
}

// anywhere is a folder for scenes that never reach the disk.
var anywhere = filepath.Join(folderOf(os.TempDir()), "no such folder")

func (f *fixture) load(text string) {
	c, err := f.read([]byte(text), anywhere)
	require.NoError(f.t, err)
	f.replace(c, "")
	f.frame()
}

func (f *fixture) text() string {
	data, err := f.write(anywhere)
	require.NoError(f.t, err)
	return string(data)
}

func (f *fixture) named(name string) entity.ID {
	for id := range f.walk(entity.None) {
		if f.Name(id) == name {
			return id
		}
	}
	return entity.None
}

func (f *fixture) outline() (names []string) {
	for id := range f.walk(entity.None) {
		names = append(names, f.Name(f.world.Parent(id))+"/"+f.Name(id))
	}
	return names
}

// firstVersion is a file as version 1 wrote it. It must never be edited to make a test pass.
func firstVersion(t require.TestingT) string {
	return readText(t, filepath.Join("testdata", "version1.json"))
}

// sample is that file as it is written now. Only its version has changed.
func sample(t require.TestingT) string {
	return strings.Replace(firstVersion(t), `"version": 1`, `"version": 2`, 1)
}

func readText(t require.TestingT, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func writeText(t testing.TB, path, text string) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func at(x float32) geom.Transform { return geom.At(mgl32.Vec3{x, 0, 0}) }
