package obj

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

func TestConcaveFaceKeepsItsArea(t *testing.T) {
	mesh := load(t, "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6").Meshes[0]
	require.Len(t, mesh.Indices, 12)
	var area float32
	for corners := range slices.Chunk(mesh.Indices, 3) {
		a, b, c := mesh.Vertices[corners[0]].Position, mesh.Vertices[corners[1]].Position, mesh.Vertices[corners[2]].Position
		area += b.Sub(a).Cross(c.Sub(a)).Len() / 2
	}
	assert.InDelta(t, 3, area, 1e-6)
}

func TestCornersMayDifferInWhatTheyGive(t *testing.T) {
	mesh := load(t, points+"vt 0.25 0.125 0\nvn 0 2 0\nvn 0 0 0\nvn -nan(ind) 0 0\n"+
		"f 1/1/1 2//1 3/1\nf 1/1/1 2//2 3/1/3").Meshes[0]
	white, given, made, uv := mgl32.Vec4{1, 1, 1, 1}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}, mgl32.Vec2{0.25, 0.875}
	assert.Equal(t, []model.Vertex{
		{Normal: given, UV: uv, Color: white},
		{Position: mgl32.Vec3{1, 0, 0}, Normal: given, Color: white},
		{Position: mgl32.Vec3{0, 1, 0}, Normal: made, UV: uv, Color: white},
		{Position: mgl32.Vec3{1, 0, 0}, Normal: made, Color: white},
	}, mesh.Vertices)
	assert.Equal(t, []uint32{0, 1, 2, 0, 3, 2}, mesh.Indices)
}

func TestSmoothing(t *testing.T) {
	const gentle, steep = 0.1, 1.0 // slopes of the two sides of a roof
	for name, c := range map[string]struct {
		slope         float64
		first, second string
		smooth        bool
	}{
		"no s, gentle":  {gentle, "", "", true},
		"no s, steep":   {steep, "", "", false},
		"off":           {gentle, "s off", "", false},
		"zero":          {gentle, "s 0", "", false},
		"one group":     {steep, "s 1", "", true},
		"on":            {steep, "s on", "", true},
		"highest group": {steep, "s 2147483648", "", true},
		"two groups":    {gentle, "s 1", "s 2", false},
		"two materials": {steep, "s 1", "usemtl b", true},
	} {
		m := load(t, fmt.Sprintf("v 0 0 0\nv 0 0 1\nv 1 -%[1]g 0\nv -1 -%[1]g 0\n%s\nf 1 2 3\n%s\nf 2 1 4", c.slope, c.first, c.second))
		want := mgl32.Vec3{float32(c.slope), 1, 0}.Normalize()
		if c.smooth {
			want = mgl32.Vec3{0, 1, 0}
		}
		assert.InDeltaSlice(t, want[:], m.Meshes[0].Vertices[0].Normal[:], 1e-6, name)
	}
}

func TestOnePartPerObjectAndMaterial(t *testing.T) {
	const f = "\nf 1 2 3\n"
	for text, want := range map[string][]string{
		f + "o x\nusemtl p" + f + "usemtl q" + f + "usemtl p\ng lid" + f + "o empty\no y" + f: {"a default 1", "x p 2", "x q 1", "y p 1"},
		"g left door" + f + "g right" + f + "g left door" + f:                                 {"left door default 2", "right default 1"},
	} {
		m := load(t, points+text)
		var got []string
		for _, part := range m.Parts {
			assert.Len(t, m.Meshes[part.Mesh].Vertices, 3)
			got = append(got, fmt.Sprint(part.Name, " ", m.Materials[part.Material].Name, " ", len(m.Meshes[part.Mesh].Indices)/3))
		}
		assert.Equal(t, want, got)
	}
}

// terrain returns a wavy square of about so many triangles, with UVs and normals or bare.
func terrain(triangles int, bare bool) []byte {
	side := int(math.Ceil(math.Sqrt(float64(triangles)/2))) + 1
	var text []byte
	for i := range side * side {
		x, z := float64(i%side)/float64(side), float64(i/side)/float64(side)
		text = fmt.Appendf(text, "v %f %f %f\n", x, math.Sin(9*x)/9, z)
		if !bare {
			text = fmt.Appendf(text, "vt %f %f\nvn %f 1.000000 0.000000\n", x, z, -math.Cos(9*x))
		}
	}
	format := "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d\n"
	if bare {
		format = "f %d %d %d\n"
	}
	for i := 1; i <= side*(side-1); i++ {
		if i%side != 0 {
			text = fmt.Appendf(text, format, i, i+side, i+1)
			text = fmt.Appendf(text, format, i+1, i+side, i+side+1)
		}
	}
	return text
}

func TestSharedCornersBecomeOneVertex(t *testing.T) {
	for _, bare := range []bool{false, true} {
		m := load(t, string(terrain(5000, bare)))
		assert.Equal(t, 5000, m.Triangles())
		assert.Len(t, m.Meshes[0].Vertices, 51*51)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, triangles := range []int{100_000, 1_000_000} {
		for _, bare := range []bool{false, true} {
			b.Run(fmt.Sprintf("triangles=%d/bare=%t", triangles, bare), func(b *testing.B) {
				text := terrain(triangles, bare)
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					_, err := Read("terrain.obj", bytes.NewReader(text), nil)
					require.NoError(b, err)
				}
			})
		}
	}
}
