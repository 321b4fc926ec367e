package exercise

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/course/check"
	"github.com/cairn/cairn/internal/test/coursetest"
)

// loadSecond loads the second of two steps, with these files in its folder of exercises.
func loadSecond(t *testing.T, files coursetest.Files) (*Lesson, error) {
	c := coursetest.New(t, coursetest.Files{
		"steps/01-a/same.go": "same\n", "steps/01-a/main.go": "first\n", "steps/01-a/old.go": "old\n",
		"steps/01-a/README.md": "page", "steps/01-a/a_test.go": "test",
		"steps/02-b/same.go": "same\n", "steps/02-b/main.go": "last\n", "steps/02-b/new.go": "new\n", "steps/02-b/own_test.go": "test",
	})
	coursetest.Write(t, c.Abs("exercises/02-b"), files)
	return Load(c, c.Steps[1])
}

// version1 is frozen: every later version must read it.
var version1 = coursetest.Files{
	"check.yaml": `
version: 1
every_run: {size: 64x36, frames: 4, flags: -a, stats: {lights: same}, picture: {levels: 9, area: 2}}
runs:
  - {name: always, camera: "1,2,3,4,5", advice: Look up.}
stages:
  - name: one
    runs:
      - {name: draws, flags: -count -5, stats: {draw_calls: at most 500}}
  - name: two
    tests:
      - {name: unit, files: [laid_test.go, own_test.go], match: TestA, advice: Look down.}
  - name: three
    runs:
      - name: draws
        frames: 9
        picture: {ignore: true}
        stats: {draw_calls: within 10%}
        passes: [gbuffer]
        output: [hello]
        writes: {trace.json: [zone]}
`,
	"_tests/laid_test.go":           "test",
	"stages/1-one/stage.yaml":       "version: 1\ntake: [new.go]\n",
	"stages/1-one/_files/main.go":   "interim\n",
	"stages/2-two/stage.yaml":       "version: 1\nremove: [old.go]\n",
	"bug.yaml":                      "version: 1\ntitle: T\nsymptom: S\nflags: -b\nhints: [H]\nanswer: A\n",
	"bug.patch":                     "--- a/main.go\n+++ b/main.go\n@@\n-last\n+wrong\n",
	"bug.solution.patch":            "--- a/main.go\n+++ b/main.go\n@@\n-wrong\n+right\n",
	"fixtures/not-an-exercise.yaml": "",
}

func TestVersion1(t *testing.T) {
	l, err := loadSecond(t, version1)
	require.NoError(t, err)
	assert.Equal(t, []string{"-a", "-count", "draw_calls", "lights"}, l.Plan(1).Demands())
	whole := l.Plan(3)
	assert.Equal(t, []string{"-a", "draw_calls", "gbuffer", "hello", "lights", "zone"}, whole.Demands(), "a later run replaces its namesake")
	require.Len(t, whole.Runs, 2)
	assert.Equal(t, []int{4, 9}, []int{whole.Runs[0].Frames, whole.Runs[1].Frames})
	assert.Equal(t, []check.Tolerance{{Levels: 9, Area: 2}, {Ignore: true}}, []check.Tolerance{*whole.Runs[0].Picture, *whole.Runs[1].Picture})
	assert.Equal(t, []string{filepath.Join(l.Dir, "_tests", "laid_test.go"), filepath.Join(l.Step.Dir, "own_test.go")}, whole.Tests[0].Files)
	assert.Equal(t, []Exercise{{1, "bug", "T", "S", "-b", []string{"H"}, "A", whole, nil}}, l.Exercises)

	solved, err := l.Solved("bug")
	require.NoError(t, err)
	assert.Equal(t, "right\n", solved["main.go"])
}

func TestStagesBuildOnEachOther(t *testing.T) {
	l, err := loadSecond(t, version1)
	require.NoError(t, err)
	want := []map[string]string{
		{"same.go": "same\n", "main.go": "first\n", "old.go": "old\n"},
		{"same.go": "same\n", "main.go": "interim\n", "old.go": "old\n", "new.go": "new\n"},
		{"same.go": "same\n", "main.go": "interim\n", "new.go": "new\n"},
		{"same.go": "same\n", "main.go": "last\n", "new.go": "new\n"},
	}
	expect := func() {
		for stage := range want {
			files, err := l.After(stage)
			require.NoError(t, err)
			assert.Equal(t, want[stage], files, "after stage %d", stage)
		}
	}
	expect()

	require.NoError(t, os.RemoveAll(filepath.Join(l.Dir, "stages")))
	_, err = l.After(2)
	require.ErrorContains(t, err, "stage 2-two of 02-b has no solution")
	require.NoError(t, l.SaveStage(1, map[string]string{"stale.go": "x"}))
	require.NoError(t, l.SaveStage(1, want[1]))
	require.NoError(t, l.SaveStage(2, want[2]))
	expect()
	copies, err := filepath.Glob(filepath.Join(l.Dir, "stages", "*", interimFolder, "*"))
	require.NoError(t, err)
	assert.Empty(t, copies)
	assert.FileExists(t, filepath.Join(l.StageDir(1), editsName))
}

func TestALessonWithoutAFolderHasTheDefaultCheck(t *testing.T) {
	l, err := loadSecond(t, nil)
	require.NoError(t, err)
	assert.Len(t, l.Plan(0).Runs, len(check.DefaultRuns()))
}

func TestMistakesNameTheirFile(t *testing.T) {
	for text, want := range map[string]string{
		"runs: []":                                                    "want version: 1, and found 0",
		"version: 2\nnovelty: 1":                                      "want version: 1, and found 2",
		"version: 1\nruns:\n- {nmae: a}":                              "line 3: field nmae not found",
		"version: 1\nruns: [":                                         "line 2",
		"version: 1\nruns: [{frames: 2}]":                             "needs a name",
		"version: 1\nruns: [{name: a}, {name: a}]":                    `two runs or tests are named "a"`,
		"version: 1\nruns: [{name: a, stats: {lights: roughly}}]":     `"roughly" is no bound`,
		"version: 1\nruns: [{name: a, frames: 2, passes: [forward]}]": "at least 3 frames",
		"version: 1\ntests: [{name: a, files: [gone_test.go]}]":       "no test file gone_test.go",
		"version: 1\nstages: [{name: one}]":                           "has no runs or tests",
		"version: 1\nstages: [{name: 2, runs: [{name: a}]}]":          "stage 1 needs a name",
	} {
		_, err := loadSecond(t, coursetest.Files{"check.yaml": text})
		require.ErrorContains(t, err, want, text)
		assert.Regexp(t, `^exercises/02-b/check.yaml: .*$`, err.Error())
	}
	_, err := loadSecond(t, coursetest.Files{"bug.yaml": "version: 1\ntitle: T"})
	assert.EqualError(t, err, "exercises/02-b/bug.yaml: an exercise needs a title, a symptom, hints and an answer")
}
