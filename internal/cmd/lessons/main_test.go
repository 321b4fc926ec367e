package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestAnAuthorsDay(t *testing.T) {
	c := coursetest.NewCommitted(t, coursetest.Files{
		"steps/01-a/README.md": "<!-- snippet: a.txt -->\n", "steps/01-a/screenshot.png": "", "steps/01-a/a.txt": "bug\n",
		"steps/02-b/README.md": "", "steps/02-b/screenshot.png": "", "steps/02-b/a.txt": "bug\n",
	})
	t.Chdir(c.Root)
	expect := func(line string, code int, says string) {
		t.Helper()
		var out strings.Builder
		assert.Equal(t, code, run(strings.Fields(line), &out, &out), line)
		assert.Contains(t, out.String(), says, line)
	}

	expect("", 2, "Usage")
	expect("carry -h", 0, "Usage")
	expect("carry", 2, "carry STEP")
	expect("carry 9", 2, "no step")
	expect("carry 1", 0, "nothing to carry")

	coursetest.Write(t, c.Root, coursetest.Files{"steps/01-a/a.txt": "fix\n"})
	expect("check", 1, "problems to mend: 2")
	expect("carry 1", 0, "replaced    steps/02-b/a.txt")
	expect("snippets", 0, "refreshed steps/01-a/README.md")
	expect("check", 0, "")

	coursetest.Write(t, c.Root, coursetest.Files{"steps/02-b/a.txt": "other\n"})
	expect("carry 1 a.txt", 1, "fixed by hand: steps/02-b/a.txt")

	expect("patch 2 Bug", 2, "small letters")
	expect("patch 2 bug", 0, "made _work/02-b-bug")
	expect("patch 2 bug", 1, "has not been edited")
	coursetest.Write(t, c.Root, coursetest.Files{"_work/02-b-bug/a.txt": "planted\n"})
	expect("patch 2 bug", 0, "-other\n+planted\nwrote exercises/02-b/bug.patch")
	coursetest.Write(t, c.Root, coursetest.Files{"_work/02-b-bug/a.txt": "mended\n"})
	expect("solution 2 bug", 0, "-planted\n+mended\nwrote exercises/02-b/bug.solution.patch")

	coursetest.Write(t, c.Root, coursetest.Files{"exercises/02-b/check.yaml": "{version: 1, stages: [{name: a, runs: [{name: a}]}, {name: b, runs: [{name: b}]}]}"})
	expect("stage 2 b _work/02-b-bug", 1, "the step itself")
	expect("stage 2 1 _work/02-b-bug", 0, "wrote exercises/02-b/stages/1-a")
	assert.Contains(t, coursetest.Read(t, c, "exercises/02-b/stages/1-a/edits.patch"), "+mended\n")
}
