package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestNew(t *testing.T) {
	enterCheckout(t)
	coursetest.Write(t, "..", coursetest.Files{"LICENSE": "", "go.sum": "", "examples/game/main.go": "package main\n"})
	for line, want := range map[string]string{
		"new a":                           "example.com/a from the starter game",
		"new b -from 1":                   "from step 01-camera",
		"new -from 01 c":                  "from step 01-camera",
		"new d -from 01-camera -module e": "module e from step 01-camera",
	} {
		code, stdout, stderr := cairn(line)
		assert.Equal(t, exitSuccess, code, stderr)
		assert.Contains(t, stdout, want)
	}
	for line, want := range map[string]string{
		"new":               "name one folder",
		"new my game":       "name one folder",
		"new f -from 9":     "the steps are 01-camera, 02-lights",
		"new f -module a:b": "-module: malformed",
	} {
		code, _, stderr := cairn(line)
		assert.Equal(t, exitUsage, code, line)
		assert.Contains(t, stderr, want)
		assert.Equal(t, 1, strings.Count(stderr, "\n"), line)
	}
	assert.NoDirExists(t, "f")

	code, _, stderr := cairn("new a")
	assert.Equal(t, exitFailure, code)
	assert.Contains(t, stderr, "a is not empty")
}

func TestNewOutsideACheckoutUsesTheOneThatBuiltIt(t *testing.T) {
	t.Chdir(t.TempDir())
	code, stdout, stderr := cairn("new game -from 1")
	assert.Equal(t, exitSuccess, code, stderr)
	assert.Contains(t, stdout, "It uses the checkout in ")
	assert.FileExists(t, "game/shaders/mesh.frag")
}

func TestShaders(t *testing.T) {
	code, _, stderr := cairn("shaders")
	assert.Equal(t, exitFailure, code)
	assert.Contains(t, stderr, "this is Cairn itself")

	t.Chdir(t.TempDir())
	for line, want := range map[string]string{"shaders": "not in a Go module", "shaders game": "game is not a folder", "shaders a b": "name one folder"} {
		code, _, stderr := cairn(line)
		assert.NotEqual(t, exitSuccess, code, line)
		assert.Contains(t, stderr, want)
	}

	cairn("new game -from 1")
	code, stdout, stderr := cairn("shaders game")
	assert.Equal(t, exitSuccess, code, stderr)
	assert.Equal(t, filepath.FromSlash("game/shaders/spirv: 2 compiled\n"), stdout)

	t.Chdir("game")
	coursetest.Write(t, ".", coursetest.Files{"shaders/a.comp": "#version 450\nvoid main() { x = 1; }\n"})
	code, _, stderr = cairn("shaders")
	assert.Equal(t, exitFailure, code)
	assert.Contains(t, stderr, filepath.FromSlash("cairn shaders: shaders/a.comp:2: error: 'x'"))
}
