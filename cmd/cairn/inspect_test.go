package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInspect(t *testing.T) {
	t.Chdir(t.TempDir())
	const triangle = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n"
	for name, content := range map[string]string{
		"a.obj": triangle, "b.obj": "mtllib b.mtl\nusemtl b\n" + triangle, "b.mtl": "newmtl b\nmap_Kd b.png", "b.png": "junk", "cut.gltf": "{",
	} {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
	}
	code, stdout, _ := cairn("inspect a.obj -json")
	assert.Equal(t, exitSuccess, code)
	assert.JSONEq(t, `{"triangles": 1, "bounds_min": [0, 0, 0], "bounds_max": [1, 2, 0], "nodes": 0, "parts": 1, "meshes": 1,
		"materials": 1, "images": 0, "cameras": 0, "lights": 0, "animations": 0, "skins": 0, "warnings": []}`, stdout)

	_, stdout, _ = cairn("inspect b.obj")
	assert.Regexp(t, `(?s)^size +1 x 2 x 0\n.*warning: .*b\.png: not a PNG`, stdout)

	_, stdout, _ = cairn("inspect -keys b.obj")
	assert.Equal(t, "mesh      \"/b\"\nmaterial  \"b\"\nimage     \"b.png\"\n", stdout)

	code, _, stderr := cairn("inspect cut.gltf")
	assert.Equal(t, exitFailure, code)
	assert.Equal(t, "cairn inspect: cut.gltf: the file is cut short: its JSON does not end\n", stderr)
	code, _, _ = cairn("inspect")
	assert.Equal(t, exitUsage, code)
}
