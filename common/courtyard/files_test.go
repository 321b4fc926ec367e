package courtyard_test

import (
	"bytes"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/model"
)

var importAll = sync.OnceValues(func() (map[string]*model.Model, error) {
	names, err := fs.Glob(courtyard.Files(), "*.obj")
	if err != nil {
		return nil, err
	}
	models := map[string]*model.Model{}
	for _, name := range names {
		if models[name], err = importer.Read(courtyard.Files(), name); err != nil {
			return nil, err
		}
	}
	return models, nil
})

// load returns every model, by file name.
func load(t testing.TB) map[string]*model.Model {
	t.Helper()
	models, err := importAll()
	require.NoError(t, err)
	return models
}

func TestModelsImportWithoutWarnings(t *testing.T) {
	for name, m := range load(t) {
		assert.Empty(t, m.Warnings, name)
		assert.Positive(t, m.Triangles(), name)
		for _, image := range m.Images {
			assert.NotEmpty(t, image.Data, "%s: %s", name, image.Name)
		}
	}
}

func TestWindingAgreesWithNormals(t *testing.T) {
	for name, m := range load(t) {
		wrong := 0
		for _, mesh := range m.Meshes {
			for i := 0; i < len(mesh.Indices); i += 3 {
				a, b, c := mesh.Vertices[mesh.Indices[i]], mesh.Vertices[mesh.Indices[i+1]], mesh.Vertices[mesh.Indices[i+2]]
				front := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
				if min(front.Dot(a.Normal), front.Dot(b.Normal), front.Dot(c.Normal)) <= 0 {
					wrong++
				}
			}
		}
		assert.Zero(t, wrong, name)
	}
}

// Normals are made from the winding, so the two would agree on a model that was
// inside out. Its volume, though, would be negative.
func TestSolidsFaceOutwards(t *testing.T) {
	for name, want := range map[string]float32{"cube.obj": 1, "cylinder.obj": 3.14, "orb.obj": 3.7, "crate.obj": 0.65} {
		var volume float32
		eachTriangle(t, courtyard.Placement{Model: name, Transform: geom.Identity()}, func(a, b, c mgl32.Vec3) {
			volume += a.Dot(b.Cross(c)) / 6
		})
		assert.InEpsilon(t, want, volume, 0.1, name)
	}
}

func TestLooseModelsHaveThePromisedShapes(t *testing.T) {
	models := load(t)
	assert.Equal(t, 12, models["cube.obj"].Triangles())
	assert.Equal(t, geom.Box{Min: mgl32.Vec3{-0.5, -0.5, -0.5}, Max: mgl32.Vec3{0.5, 0.5, 0.5}}, models["cube.obj"].Bounds())
	assert.Zero(t, models["crate.obj"].Bounds().Min.Y())
	for _, vertex := range models["orb.obj"].Meshes[0].Vertices {
		assert.InDelta(t, 1, vertex.Position.Len(), 0.002)
	}
}

// Every lesson must start fast and run on a software driver.
func TestBudget(t *testing.T) {
	triangles := 0
	for _, placement := range courtyard.Placements() {
		triangles += load(t)[placement.Model].Triangles()
	}
	assert.LessOrEqual(t, triangles, 30_000)
	assert.LessOrEqual(t, len(courtyard.Placements()), 150)

	entries, err := fs.ReadDir(courtyard.Files(), ".")
	require.NoError(t, err)
	size, textures := 0, 0
	for _, entry := range entries {
		data, err := fs.ReadFile(courtyard.Files(), entry.Name())
		require.NoError(t, err)
		size += len(data)
		if config, err := png.DecodeConfig(bytes.NewReader(data)); err == nil {
			if !slices.Contains([]string{"puff.png", "spark.png", "square.png"}, entry.Name()) { // which only particles load
				textures++
			}
			assert.LessOrEqual(t, max(config.Width, config.Height), 512, entry.Name())
		}
	}
	assert.Less(t, size, 3_000_000)
	assert.LessOrEqual(t, textures, 10)
}

func BenchmarkImport(b *testing.B) {
	models := load(b)
	for b.Loop() {
		for name := range models {
			_, err := importer.Read(courtyard.Files(), name)
			require.NoError(b, err)
		}
	}
}

// Saved scenes refer to these files and keys. Lines may be added to keys.txt, and never changed.
func TestWhatScenesReferToIsKept(t *testing.T) {
	entries, err := fs.ReadDir(courtyard.Files(), ".")
	require.NoError(t, err)
	var present []string
	for _, entry := range entries {
		name := entry.Name()
		if present = append(present, name); !importer.Supports(name) {
			continue
		}
		m, err := importer.Read(courtyard.Files(), name)
		require.NoError(t, err)
		add := func(kind, key string) { present = append(present, name+" "+kind+" "+key) }
		for _, mesh := range m.Meshes {
			add("mesh", mesh.Key)
		}
		for _, material := range m.Materials {
			add("material", material.Key)
		}
		for _, image := range m.Images {
			add("image", image.Key)
		}
		for _, node := range m.Nodes {
			add("node", node.Key)
		}
		for _, clip := range m.Clips {
			add("clip", clip.Key)
		}
	}
	frozen, err := os.ReadFile("testdata/keys.txt")
	require.NoError(t, err)
	var wanted []string
	for line := range strings.Lines(string(frozen)) {
		wanted = append(wanted, strings.TrimSpace(line))
	}
	assert.ElementsMatch(t, wanted, present)
}
