package gltf

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

// FuzzRead checks that any bytes give a one-line error or a model that is safe to draw and animate.
func FuzzRead(f *testing.F) {
	instanced, p := newQuad()
	p["mode"] = triangleStrip
	instanced.accessors[0]["sparse"] = sparse(instanced, []uint8{1}, quadCorners)
	instanced.set(`"scenes": [{"nodes": [0]}], "cameras": [{"perspective": {"yfov": 1}}],
		"nodes": [{"mesh": 0, "camera": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0}}}}]`)
	for _, seed := range []*fixture{instanced, newRig(), newPainted(everything)} {
		f.Add(seed.gltf(), []byte{})
		f.Add(seed.glb(), []byte{})
		f.Add(seed.text("a.bin"), seed.buffer)
	}
	small := defaultLimits
	small.freeBytes, small.nodes = 1<<20, 1000
	f.Fuzz(func(t *testing.T, data, buffer []byte) {
		m, err := newConverter("a.gltf", beside("a.bin", string(buffer)), small).read(bytes.NewReader(data))
		if err != nil {
			requireOneLine(t, err.Error())
			return
		}
		requireSound(t, m)
	})
}

func requireOneLine(t *testing.T, message string) {
	require.True(t, strings.HasPrefix(message, "a.gltf: ") && !strings.ContainsAny(message, "\r\n"), message)
}

func requireSound(t *testing.T, m *model.Model) {
	for _, warning := range m.Warnings {
		requireOneLine(t, warning)
	}
	keys := map[string]bool{"": true}
	for i, n := range m.Nodes {
		require.Less(t, n.Parent, i)
		require.False(t, keys[n.Key], n.Key)
		keys[n.Key] = true
	}
	for _, part := range m.Parts {
		mesh := m.Meshes[part.Mesh]
		require.Zero(t, len(mesh.Indices)%3)
		require.Less(t, int(slices.Max(mesh.Indices)), len(mesh.Vertices))
		for _, v := range mesh.Vertices {
			require.InDelta(t, 1, v.Normal.Len(), 1e-4)
		}
		for _, influence := range mesh.Influences {
			require.Len(t, mesh.Influences, len(mesh.Vertices))
			require.InDelta(t, 1, influence.Weights.Dot([4]float32{1, 1, 1, 1}), 1e-4)
			if skin := m.Nodes[part.Node].Skin; skin != model.None {
				require.Less(t, int(slices.Max(influence.Joints[:])), len(m.Skins[skin].Joints))
			}
		}
		for _, image := range m.Materials[part.Material].Maps {
			require.Less(t, image.Image, len(m.Images))
		}
	}
	bounds := m.Bounds()
	require.Equal(t, bounds, m.Flatten().Bounds())
	size := bounds.Size()
	require.LessOrEqual(t, slices.Max(size[:]), float32(math.MaxFloat32))
}
