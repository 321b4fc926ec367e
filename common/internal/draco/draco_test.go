package draco

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/internal/subprocess"
)

// encode has draco_encoder compress a file with the given options.
func encode(t testing.TB, name, content, options string) []byte {
	if _, err := exec.LookPath("draco_encoder"); err != nil {
		t.Skip("draco_encoder is not installed")
	}
	args := strings.Fields("-i " + name + " -o a.drc " + options)
	result, err := subprocess.Job{Program: "draco_encoder", Args: args, Input: name, Output: "a.drc", TimeLimit: job.TimeLimit}.Run([]byte(content))
	require.NoError(t, err)
	require.NotEmpty(t, result.Output, "%s", result.Log)
	return result.Output
}

// strip returns a PLY of triangles in a row, whose point i is at x = i and has colors[i].
func strip(colors [][3]byte) string {
	var text strings.Builder
	fmt.Fprintf(&text, "ply\nformat ascii 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n"+
		"property uchar red\nproperty uchar green\nproperty uchar blue\n"+
		"element face %d\nproperty list uchar int vertex_indices\nend_header\n", len(colors), len(colors)-2)
	for i, c := range colors {
		fmt.Fprintln(&text, i, i%2, 0, c[0], c[1], c[2])
	}
	for i := range len(colors) - 2 {
		fmt.Fprintln(&text, 3, i, i+1+i%2, i+2-i%2)
	}
	return text.String()
}

// The counts reach three sizes of index, and the colours both ways of coding integers.
func TestEveryPointKeepsItsValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, points := range []int{5, 300, 66_000} {
		colors := make([][3]byte, points)
		for i := range colors {
			colors[i] = [3]byte{byte(random.Uint32()), byte(i), 200}
		}
		m, err := Decode(encode(t, "a.ply", strip(colors), "-qp 0"), 1<<30)
		require.NoError(t, err)
		require.Equal(t, []int{points, 12 * (points - 2)}, []int{m.Points, len(m.Indices)})
		positions, got := m.Attributes[0], m.Attributes[1]
		require.Equal(t, []DataType{Float32, Uint8}, []DataType{positions.Type, got.Type})
		x := func(point int) int {
			return int(math.Float32frombits(binary.LittleEndian.Uint32(positions.Data[12*point:])))
		}
		for point := range points {
			require.Equal(t, colors[x(point)], [3]byte(got.Data[3*point:]))
		}
		for at := 0; at < len(m.Indices); at += 12 {
			a, b, c := x(littleEndian(m.Indices[at:][:4])), x(littleEndian(m.Indices[at+4:][:4])), x(littleEndian(m.Indices[at+8:][:4]))
			require.Equal(t, []int{2, 3 * (min(a, b, c) + 1)}, []int{max(a, b, c) - min(a, b, c), a + b + c})
		}
	}
}

const namedTriangle = "o wedge\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

func TestMetadataIsPassedOver(t *testing.T) {
	data := encode(t, "a.obj", namedTriangle, "--metadata")
	require.Contains(t, string(data), "wedge")
	m, err := Decode(data, 1<<20)
	require.NoError(t, err)
	assert.Equal(t, 3, m.Points)
}

func TestFailures(t *testing.T) {
	data := encode(t, "a.obj", namedTriangle, "")
	_, err := Decode(data[:20], 1<<20)
	assert.ErrorContains(t, err, "draco_encoder cannot read it: ")
	_, err = Decode(data, 20)
	assert.ErrorContains(t, err, "more than the limit")
	t.Setenv("PATH", t.TempDir())
	_, err = Decode(data, 1<<20)
	assert.ErrorContains(t, err, "sudo apt install draco")
}

// FuzzParse checks that any bytes give an error or attributes of the right size.
func FuzzParse(f *testing.F) {
	f.Add(encode(f, "a.obj", namedTriangle, "--metadata -cl 0 -qp 0"))
	f.Add(encode(f, "a.ply", strip([][3]byte{{1, 2, 3}, {200, 0, 9}, {7, 7, 7}, {0, 255, 0}}), "-cl 0 -qp 0"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parse(data, 1<<16)
		if err != nil {
			return
		}
		for _, a := range m.Attributes {
			require.Len(t, a.Data, m.Points*a.Components*typeBytes[a.Type])
		}
	})
}
