package lesson

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestCarry(t *testing.T) {
	const none = "no file"
	const buggy, fixed = "bug\nb\nc\nd\n", "fix\nb\nc\nd\n"
	for name, test := range map[string]struct {
		before, after string // in the step that is fixed
		later, want   string
		outcome       Outcome
	}{
		"identical":         {buggy, fixed, buggy, fixed, Replaced},
		"grown":             {buggy, fixed, buggy + "e\n", fixed + "e\n", Merged},
		"clashing":          {buggy, fixed, "own\nb\nc\nd\n", "own\nb\nc\nd\n", Conflict},
		"dropped":           {buggy, fixed, none, none, Absent},
		"half fixed":        {buggy, fixed + "e\n", fixed, fixed + "e\n", Merged},
		"binary":            {"\x00a", "\x00b", "\x00c", "\x00c", Conflict},
		"new":               {none, fixed, none, fixed, Created},
		"new and taken":     {none, fixed, "own\n", "own\n", Conflict},
		"deleted":           {buggy, none, buggy, none, Deleted},
		"deleted but grown": {buggy, none, buggy + "e\n", buggy + "e\n", Conflict},
	} {
		t.Run(name, func(t *testing.T) {
			const earlier, source, later = "steps/01-a/sub/a b", "steps/02-b/sub/a b", "steps/03-c/sub/a b"
			files := coursetest.Files{earlier: test.before, "steps/02-b/README.md": "", "steps/03-c/README.md": ""}
			for path, text := range map[string]string{source: test.before, later: test.later} {
				if text != none {
					files[path] = text
				}
			}
			c := coursetest.NewCommitted(t, files)
			coursetest.Write(t, c.Root, coursetest.Files{source: test.after, "steps/02-b/README.md": "x", "steps/02-b/a_test.go": "x"})
			if test.after == none {
				require.NoError(t, os.Remove(c.Abs(source)))
			}

			again := UpToDate
			if test.want == test.later {
				again = test.outcome
			}
			for _, outcome := range []Outcome{test.outcome, again} {
				carried, err := Carry(c, c.Steps[1], nil)
				require.NoError(t, err)
				assert.Equal(t, []Carried{{later, outcome}}, carried)
				if test.want == none {
					assert.NoFileExists(t, c.Abs(later))
				} else {
					assert.Equal(t, test.want, coursetest.Read(t, c, later))
				}
				assert.Equal(t, test.before, coursetest.Read(t, c, earlier))
			}
		})
	}
}

func TestNothingIsCarriedFromThePrologue(t *testing.T) {
	c := coursetest.NewCommitted(t, coursetest.Files{"steps/00-a/a.go": "old", "steps/01-b/a.go": "old"})
	coursetest.Write(t, c.Root, coursetest.Files{"steps/00-a/a.go": "new", "steps/00-a/b.go": "new"})
	carried, err := Carry(c, c.Steps[0], nil)
	require.NoError(t, err)
	assert.Empty(t, carried)
}

func TestCarryNamedFiles(t *testing.T) {
	c := coursetest.NewCommitted(t, coursetest.Files{
		"steps/01-a/a.go": "old", "steps/01-a/b.go": "old", "steps/01-a/c.go": "old",
		"steps/02-b/a.go": "own", "steps/02-b/b.go": "old", "steps/03-c/a.go": "old",
	})
	coursetest.Write(t, c.Root, coursetest.Files{"steps/01-a/a.go": "new", "steps/01-a/b.go": "new"})

	carried, err := Carry(c, c.Steps[0], []string{"./steps/01-a/a.go"})
	require.NoError(t, err)
	assert.Equal(t, []Carried{{"steps/02-b/a.go", Conflict}, {"steps/03-c/a.go", Replaced}}, carried)

	_, err = Carry(c, c.Steps[0], []string{"b.go", "c.go"})
	require.EqualError(t, err, "steps/01-a/c.go has no uncommitted change")
	_, err = Carry(c, c.Steps[0], []string{"README.md"})
	require.ErrorContains(t, err, "not carried")
	assert.Equal(t, "old", coursetest.Read(t, c, "steps/02-b/b.go"))
}

func TestCarryNeedsACommittedStep(t *testing.T) {
	c := coursetest.NewCommitted(t, nil)
	coursetest.Write(t, c.Root, coursetest.Files{"steps/01-a/a.go": "new"})
	c, err := course.Find(c.Root)
	require.NoError(t, err)
	_, err = Carry(c, c.Steps[0], nil)
	assert.ErrorContains(t, err, "steps/01-a is not committed yet")
}

func TestCarryStopsWhereThereAreNoCopies(t *testing.T) {
	c := coursetest.NewCommitted(t, coursetest.Files{
		"steps/07-a/main.go": "bug", "steps/08-b/main.go": "bug", "steps/09-c/main.go": "bug", "steps/10-d/main.go": "bug",
	})
	coursetest.Write(t, c.Root, coursetest.Files{"steps/07-a/main.go": "whole", "steps/09-c/main.go": "engine", "steps/09-c/post/new.go": "new"})
	for from, want := range map[int]string{0: "steps/08-b/main.go", 2: "steps/10-d/main.go"} {
		carried, err := Carry(c, c.Steps[from], nil)
		require.NoError(t, err)
		assert.Equal(t, []Carried{{want, Replaced}}, carried)
	}
}
