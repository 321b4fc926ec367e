package obj

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

// FuzzRead checks that any OBJ and MTL give a one-line error or a model that is safe to draw.
func FuzzRead(f *testing.F) {
	f.Add(painted, "newmtl p\nKd 1 0 0\nKs .5\nNs 9\nd 1\nTr 0\nmap_Kd -s 2 2 -o 1 -clamp on t.png\nmap_Ke \"C:\\x y.png\"")
	f.Add("o x\ns 1\nv 2 1 0 1 0 0\nv 1 1 0\nv 1 2 0\nv 0 2 1e9\nv 0 0 0\nvn 0 0 0\nf 1 2//1 3 \\\r\n4 -1 1 2 # c\nl 1 2", "")
	f.Add(asUTF16("\ufeff"+painted, binary.LittleEndian), asUTF16("newmtl p", binary.BigEndian))
	f.Fuzz(func(t *testing.T, objText, mtlText string) {
		m, err := Read("a.obj", strings.NewReader(objText), beside("m.mtl", mtlText, "t.png", "T"))
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "a.obj:"), err)
			require.False(t, strings.ContainsAny(err.Error(), "\r\n"), err)
			return
		}
		require.False(t, strings.ContainsAny(strings.Join(m.Warnings, ""), "\r\n"))
		require.Positive(t, m.Triangles())
		for _, part := range m.Parts {
			requireSoundMesh(t, m.Meshes[part.Mesh])
			material := m.Materials[part.Material]
			requireFinite(t, material.Diffuse[:], material.Specular[:], material.Emission[:])
			require.GreaterOrEqual(t, material.Shininess, float32(1))
			require.Less(t, max(material.Maps[model.DiffuseMap].Image, material.Maps[model.SpecularMap].Image, material.Maps[model.EmissionMap].Image), len(m.Images))
		}
	})
}

func requireSoundMesh(t *testing.T, mesh model.Mesh) {
	require.Zero(t, len(mesh.Indices)%3)
	require.Less(t, int(slices.Max(mesh.Indices)), len(mesh.Vertices))
	for _, v := range mesh.Vertices {
		requireFinite(t, v.Position[:], v.UV[:], v.Color[:])
		require.InDelta(t, 1, v.Normal.Len(), 1e-5)
	}
}

func requireFinite(t *testing.T, vectors ...[]float32) {
	for _, value := range slices.Concat(vectors...) {
		require.True(t, math.Abs(float64(value)) <= math.MaxFloat32, value)
	}
}
