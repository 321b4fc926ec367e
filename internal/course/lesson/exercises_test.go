package lesson

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestExercises(t *testing.T) {
	assert.Equal(t, ticks(`
exercises/09-gone: no step has this name
exercises/01-a: a lesson needs at least 2 exercises
exercises/02-b: a lesson needs at least 2 exercises
exercises/02-b: exercises/02-b/bug.patch:4: a.txt no longer has these lines; has steps/02-b been edited?
exercises/02-b/stages/1-odd: is never used: want N-name for a stage before the last, and a solution for each before it
steps/02-b/README.md: does not mention the exercise 'bug'
steps/02-b/README.md: does not state -secret, which the check demands
exercises/03-c: exercises/03-c/check.yaml: want version: 1, and found 0`),
		breaches(t, checkExercises, coursetest.Files{
			"steps/01-a/README.md": "-old", "steps/02-b/README.md": "gbuffer", "steps/02-b/a.txt": "new\n", "steps/03-c/README.md": "-secret",
			"exercises/02-b/check.yaml":              "{version: 1, runs: [{name: a, flags: -old -secret, passes: [gbuffer]}]}",
			"exercises/02-b/bug.yaml":                "{version: 1, title: T, symptom: S, hints: [H], answer: A}",
			"exercises/02-b/bug.patch":               "--- a/a.txt\n+++ b/a.txt\n@@\n-old\n",
			"exercises/02-b/stages/1-odd/stage.yaml": "",
			"exercises/03-c/check.yaml":              "",
			"exercises/09-gone/check.yaml":           "",
		}))
}
