package lesson

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/test/coursetest"
)

// In these sources each paragraph but the first is one declaration.
const goSource = `package main

// View is a function.
func View() {}

// View is a method.
func (c *Camera[T]) View() {
	println("}")
}

type Camera[T any] struct{} // beside

// Limits.
const (
	near = 1
	far, farther = 2, 3
)

//go:embed shaders
var shaders embed.FS`

const glslSource = `#version 450
#define OPEN(x) \
    { x;
float fade(float d);
// About something else: shade() {

// Above, é.
/* And

   more. */
struct Light { vec4 color; };

layout(std140, set = 0,
       binding = 1) uniform Lights {
    Light all[MAX]; // }
} lights;

float fade(float d) { return d; }

vec2[2] fade(vec2 d)
{
#if SOFT
    if (d.x > 0) { d = -d; }
#endif
}

const float weights[2] = { 1.0, 2.0 };

layout(location = 0) out vec4 color;

void main() { fade(1.0); }`

func TestExtract(t *testing.T) {
	goParts := strings.Split(goSource, "\n\n")
	glslParts := strings.Split(glslSource, "\n\n")
	for request, want := range map[string][]string{
		"a.go":               goParts,
		"a.go View":          goParts[1:2],
		"a.go Camera.View":   goParts[2:3],
		"a.go shaders View":  {goParts[5], goParts[1]},
		"a.go Camera":        goParts[3:4],
		"a.go farther near":  goParts[4:5],
		"a.frag Light":       glslParts[1:3],
		"a.glsl Lights":      glslParts[3:4],
		"a.vert fade":        glslParts[4:6],
		"a.comp weights":     glslParts[6:7],
		"a.frag color main ": glslParts[7:9],
	} {
		words := strings.Fields(request)
		source := map[string]string{"go": goSource, "glsl": glslSource}[languageOf(words[0])]
		got, err := extract(words[0], source+"\n", words[1:])
		require.NoError(t, err, request)
		assert.Equal(t, strings.Join(want, "\n\n"), got, request)
	}
}

func TestRefreshSnippets(t *testing.T) {
	const name = "steps/01-a/README.md"
	c := coursetest.New(t, coursetest.Files{
		"steps/01-a/a.go": "package a\r\n\r\nvar x = 1\r\n\r\nvar y = 2\r\n",
		"docs/a.md":       ticks("'''\n"),
		name: ticks(`<!-- snippet: a.go x -->

'''go
stale
'''
<!-- snippet: /docs/a.md -->

'''sh
mine
'''
1. Then:
   <!-- snippet: a.go x y -->

~~~
<!-- snippet: example.go -->
~~~
`)})
	want := ticks(`<!-- snippet: a.go x -->

'''go
var x = 1
'''
<!-- snippet: /docs/a.md -->
''''md
'''
''''

'''sh
mine
'''
1. Then:
   <!-- snippet: a.go x y -->
   '''go
   var x = 1

   var y = 2
   '''

~~~
<!-- snippet: example.go -->
~~~
`)
	stale, err := checkSnippets(c)
	require.NoError(t, err)
	assert.Len(t, stale, 3)

	for _, wantChanged := range [][]string{{name}, nil} {
		changed, problems, err := RefreshSnippets(c)
		require.NoError(t, err)
		assert.Empty(t, problems)
		assert.Equal(t, wantChanged, changed)
		assert.Equal(t, want, coursetest.Read(t, c, name))
	}
}

func TestBrokenMarkers(t *testing.T) {
	assert.Equal(t, `
steps/01-a/README.md:1: steps/01-a/a.go does not declare Camera.Fly
steps/01-a/README.md:2: there is no steps/01-a/gone.go
steps/01-a/README.md:3: ../../../a.go is outside the repository
steps/01-a/README.md:4: want a line like <!-- snippet: FILE SYMBOL... -->
steps/01-a/README.md:5: go.mod is neither Go nor GLSL, so it can only be shown whole
steps/01-a/README.md:6: steps/01-a/bad.go:1:1: expected 'package', found bad
steps/01-a/README.md:7: the code block under this marker is never closed`,
		breaches(t, checkSnippets, coursetest.Files{
			"steps/01-a/a.go": goSource, "steps/01-a/bad.go": "bad",
			"steps/01-a/README.md": ticks(`<!-- snippet: a.go Camera.Fly -->
<!-- snippet: gone.go -->
<!-- snippet: ../../../a.go -->
<!-- snippet a.go -->
<!-- snippet: /go.mod module -->
<!-- snippet: bad.go x -->
<!-- snippet: a.go View -->
'''go
The rest of the page must not be lost.`),
		}))
}

func FuzzExtractGLSL(f *testing.F) {
	f.Add(glslSource, "fade")
	f.Add("} x; { /*", "x")
	f.Fuzz(func(t *testing.T, source, symbol string) {
		if code, err := extract("a.glsl", source, []string{symbol}); err == nil {
			assert.Contains(t, code, symbol)
		}
	})
}
