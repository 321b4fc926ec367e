package coursetest

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/course"
)

// NewCommitted is New, with the files committed to a git repository of their own.
func NewCommitted(t *testing.T, files Files) *course.Course {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	// Under a git hook these would point at the real repository.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // to have it restored
			require.NoError(t, os.Unsetenv(name))
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")

	c := New(t, files)
	for _, args := range []string{"init", "add .", "-c user.name=Test -c user.email=test@example.com commit -m Start"} {
		git := exec.Command("git", strings.Fields(args)...)
		git.Dir = c.Root
		out, err := git.CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	return c
}
