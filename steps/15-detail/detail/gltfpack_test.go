package detail

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/model"
)

// eachRealMesh visits the meshes of at least 500 triangles under CAIRN_MODELS, leaving out repeats.
func eachRealMesh(t *testing.T, visit func(name string, m *model.Mesh)) {
	folder := os.Getenv("CAIRN_MODELS")
	if folder == "" {
		t.Skip("CAIRN_MODELS is not set")
	}
	seen := map[[2]int]bool{}
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		if kind := filepath.Ext(path); kind != ".glb" && kind != ".gltf" && kind != ".obj" {
			return err
		}
		// The folder also has files that an importer must refuse.
		if file, refused := importer.Open(filepath.Join(folder, path)); refused == nil {
			for i := range file.Meshes {
				m := &file.Meshes[i]
				if size := [2]int{len(m.Vertices), len(m.Indices)}; len(m.Indices) >= 3*500 && !seen[size] {
					seen[size] = true
					visit(fmt.Sprintf("%s %d", filepath.Base(path), i), m)
				}
			}
		}
		return err
	}))
	require.NotEmpty(t, seen)
}

func measuredSamples() int {
	if os.Getenv("CAIRN_FULL") == "1" {
		return 30_000
	}
	return 1500
}

// gltfpack returns what meshoptimizer makes of m. It stops early where it would have to break a seam.
func gltfpack(t *testing.T, m *model.Mesh, ratio float64) []face {
	// Without a texture, gltfpack would throw the UVs away.
	obj := []byte("mtllib in.mtl\nusemtl textured\n")
	for _, v := range m.Vertices {
		p, n := v.Position, v.Normal
		obj = fmt.Appendf(obj, "v %g %g %g\nvn %g %g %g\nvt %g %g\n", p[0], p[1], p[2], n[0], n[1], n[2], v.UV[0], v.UV[1])
	}
	for i := 0; i < len(m.Indices); i += 3 {
		obj = fmt.Appendf(obj, "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d\n", m.Indices[i]+1, m.Indices[i+1]+1, m.Indices[i+2]+1)
	}
	command := exec.Command("gltfpack", "-i", "in.obj", "-o", "out.gltf", "-noq", "-si", fmt.Sprint(ratio))
	command.Dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(command.Dir, "in.obj"), obj, 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(command.Dir, "in.mtl"), []byte("newmtl textured\nmap_Kd none.png\n"), 0o644))
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
	out, err := importer.Open(filepath.Join(command.Dir, "out.gltf"))
	require.NoError(t, err)
	require.Len(t, out.Meshes, 1)
	return facesOf(out.Meshes[0].Vertices, out.Meshes[0].Indices)
}

// With -v, this prints the figures of docs/performance.md.
func TestTheErrorAgainstMeshoptimizer(t *testing.T) {
	if _, err := exec.LookPath("gltfpack"); err != nil {
		t.Skip("gltfpack is not installed")
	}
	var cases, logRMS, logHausdorff float64
	eachRealMesh(t, func(name string, m *model.Mesh) {
		full := facesOf(m.Vertices, m.Indices)
		previous := len(full)
		for _, ratio := range []float64{0.4, 0.16, 0.064} {
			theirs := gltfpack(t, m, ratio)
			if len(theirs) > previous*9/10 {
				break
			}
			previous = len(theirs)
			ours := facesOf(m.Vertices, Simplify(m, len(theirs)).Indices)
			require.LessOrEqual(t, len(ours), len(theirs), name)
			a, b := surfaceDistance(full, ours, measuredSamples()), surfaceDistance(full, theirs, measuredSamples())
			rms, hausdorff := a.rms/b.rms, a.hausdorff/b.hausdorff
			t.Logf("%-36s %5d to %5d triangles: RMS %.2f, Hausdorff %.2f", name, len(full), len(theirs), rms, hausdorff)
			cases, logRMS, logHausdorff = cases+1, logRMS+math.Log(rms), logHausdorff+math.Log(hausdorff)
		}
	})
	rms, hausdorff := math.Exp(logRMS/cases), math.Exp(logHausdorff/cases)
	t.Logf("the geometric mean of %v cases: RMS %.2f, Hausdorff %.2f", cases, rms, hausdorff)
	assert.LessOrEqual(t, rms, 1.25)
	assert.LessOrEqual(t, hausdorff, 1.25)
}

func TestRealMeshesReduceWithinTheirError(t *testing.T) {
	eachRealMesh(t, func(name string, m *model.Mesh) {
		levels, full := Levels(m), facesOf(m.Vertices, m.Indices)
		requireChain(t, m, levels)
		assert.GreaterOrEqual(t, len(levels), 3, name)
		var ratios []float64
		for _, level := range levels {
			measured := surfaceDistance(full, facesOf(m.Vertices, level.Indices), measuredSamples()).hausdorff
			ratios = append(ratios, measured/float64(level.Error))
			allowed := 1.25 * float64(level.Error) // The error is an estimate, and not a bound.
			if len(level.Indices) < 3*50 {
				allowed *= 2 // By now thin limbs vanish whole, at the cost of their area and not of their length.
			}
			assert.LessOrEqual(t, measured, allowed, "%s, %d triangles", name, len(level.Indices)/3)
		}
		t.Logf("%-36s the distance over the error, by level: %.2f", name, ratios)
	})
}
