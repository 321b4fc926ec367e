package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestBook(t *testing.T) {
	c := coursetest.New(t, coursetest.Files{
		"README.md": "# Cairn\n", "common/sky/sky.go": "package sky\n",
		"steps/01-camera/README.md": "# 01 Camera\n", "steps/01-camera/screenshot.png": "",
	})
	t.Chdir(c.Abs("steps"))
	for line, dir := range map[string]string{"book": "out/book", "book -o site": "steps/site"} {
		code, stdout, stderr := cairn(line)
		assert.Equal(t, exitSuccess, code, stderr)
		assert.Contains(t, stdout, dir+"/index.html\n")
		assert.FileExists(t, filepath.Join(c.Abs(dir), "steps", "01-camera", "index.html"))
	}
	code, _, _ := cairn("book site")
	assert.Equal(t, exitUsage, code)

	t.Chdir(t.TempDir())
	code, _, stderr := cairn("book")
	assert.Equal(t, exitFailure, code)
	assert.Contains(t, stderr, "not inside a Cairn checkout")
}
