package lesson

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/test/coursetest"
)

// TestTheCourse holds the real lessons to the rules.
func TestTheCourse(t *testing.T) {
	c, err := course.Find(".")
	require.NoError(t, err)
	require.NotEmpty(t, c.Steps)
	problems, err := Check(c)
	require.NoError(t, err)
	for _, problem := range problems {
		t.Error(problem)
	}
}

// breaches returns what a rule finds in a checkout, a problem a line.
func breaches(t *testing.T, check rule, files coursetest.Files) string {
	t.Helper()
	problems, err := check(coursetest.New(t, files))
	require.NoError(t, err)
	var out strings.Builder
	for _, problem := range problems {
		out.WriteString("\n" + problem.Error())
	}
	return out.String()
}

func TestPageAndPicture(t *testing.T) {
	assert.Equal(t, `
steps/01-a: the step has no screenshot.png
steps/02-b: the step has no README.md`,
		breaches(t, Check, coursetest.Files{"steps/01-a/README.md": "", "steps/02-b/screenshot.png": ""}))
}

func TestPageLengths(t *testing.T) {
	assert.Equal(t, "\nsteps/01-a/1-b.md: has 651 lines, and 650 is the limit; divide it into chapters",
		breaches(t, checkLengths, coursetest.Files{"steps/01-a/README.md": strings.Repeat("\n", 650), "steps/01-a/1-b.md": strings.Repeat("\n", 651)}))
}

func TestImports(t *testing.T) {
	importing := coursetest.Importing
	assert.Equal(t, `
common/a/a_test.go:2: imports steps/01-a, but common/ must know no step
steps/02-b/main.go:4: imports steps/01-a/part, but a step that is a whole program may import no other
steps/02-b/main.go:5: imports internal/x, but only a step's tests may import internal/
steps/02-b/main_test.go:3: imports steps/01-a, but a step that is a whole program may import no other`,
		breaches(t, checkImports, coursetest.Files{
			"common/a/a.go":           importing("a", "internal/x"),
			"common/a/a_test.go":      importing("a", "steps/01-a"),
			"steps/02-b/main.go":      importing("main", "common/a", "steps/02-b/part", "steps/01-a/part", "internal/x"),
			"steps/02-b/main_test.go": importing("main", "internal/x", "steps/01-a"),
		}))
}

func TestImportsOfFeatures(t *testing.T) {
	importing := coursetest.Importing
	assert.Equal(t, `
steps/08-a/main.go:2: imports steps/09-b/post, but a step that is a whole program may import no other
steps/09-b/post/post.go:2: imports steps/10-c/fog, but a step may import only its own features and those of earlier steps
steps/10-c/fog/fog.go:3: imports steps/09-b, but a step may import only its own features and those of earlier steps
steps/10-c/fog/fog.go:4: imports steps/08-a/part, but a step may import only its own features and those of earlier steps`,
		breaches(t, checkImports, coursetest.Files{
			"steps/08-a/main.go":      importing("main", "steps/09-b/post"),
			"steps/09-b/post/post.go": importing("post", "steps/10-c/fog"),
			"steps/10-c/main.go":      importing("main", "steps/09-b/post", "steps/10-c/fog"),
			"steps/10-c/fog/fog.go":   importing("fog", "steps/09-b/post", "steps/09-b", "steps/08-a/part"),
		}))
}

func TestCarriedTests(t *testing.T) {
	assert.Equal(t, "\nsteps/02-b/a_test.go: is the same as in 01-a; tests are not carried forward",
		breaches(t, checkTests, coursetest.Files{
			"steps/01-a/a_test.go": "package a", "steps/02-b/a_test.go": "package a",
			"steps/01-a/b_test.go": "package a", "steps/02-b/b_test.go": "package a // changed",
			"steps/01-a/a.go": "package a", "steps/02-b/a.go": "package a",
			"steps/02-b/c_test.go": "package a",
		}))
}

// ticks lets a raw string hold Markdown, with ' for a backtick.
func ticks(text string) string { return strings.ReplaceAll(text, "'", "`") }

func TestDeclaredChanges(t *testing.T) {
	assert.Equal(t, ticks(`
steps/02-b/README.md:6: wrong.go is declared new, but is changed
steps/02-b/README.md:7: same.go is declared changed, but is not in the diff from 01-a
steps/02-b/README.md:8: old.go is declared twice
steps/02-b/README.md: drift.go differs from 01-a; carry the fix, or declare it: | 'drift.go' | changed | why |`),
		breaches(t, checkChanges, coursetest.Files{
			"steps/01-a/main.go": "1", "steps/02-b/main.go": "2",
			"steps/01-a/wrong.go": "1", "steps/02-b/wrong.go": "2",
			"steps/01-a/drift.go": "1", "steps/02-b/drift.go": "2",
			"steps/01-a/same.go": "1", "steps/02-b/same.go": "1",
			"steps/01-a/old.go": "1", "steps/02-b/shaders/a.frag": "2", "steps/02-b/a_test.go": "2",
			"steps/02-b/README.md": ticks(`| File | Change | Why |
| --- | --- | --- |
| 'main.go' | changed | why |
| ['shaders/a.frag'](shaders/a.frag) | new | why |
|'old.go'|removed|why|
| 'wrong.go' | new | why |
| 'same.go' | changed | why |
| 'old.go' | removed | why |
| 'F' | new torch | another table |
'''
| 'drift.go' | changed | only an example |
'''`),
		}))
}

func TestLinks(t *testing.T) {
	assert.Equal(t, `
docs/a.md:7: broken link gone.png: there is no docs/gone.png
docs/a.md:7: broken link gone.md: there is no docs/gone.md
docs/a.md:8: broken link ../README.md#try-it-2: README.md has no such heading
docs/a.md:9: broken link ../..: .. is outside the repository
docs/a.md:10: broken link gone.jpg: there is no docs/gone.jpg
docs/a.md:11: broken link /gone: there is no gone`,
		breaches(t, checkLinks, coursetest.Files{
			".gitignore": "/out/\n", "out/x.md": "[x](gone)", "docs/b (1).png": "",
			"README.md": ticks("# Try it\n## Try it\n## The '-gpu' flag, [again](docs)?"),
			"docs/a.md": ticks(`# Top
[a](../README.md "title") [b](/README.md#try-it-1) [c](#top) [d](../README.md#the--gpu-flag-again)
![e](b%20(1).png) ![f](<b (1).png>) [g](https://example.com/x) [h](../go.mod#L1) 'call[T](gone)'
'''go
call[T](gone)
'''
[![picture](gone.png)](gone.md)
[i](../README.md#try-it-2)
[j](../..)
<img src="gone.jpg">
[label]: /gone
[^note]: prose`),
		}))
}
