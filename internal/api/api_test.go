package api

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/atomicfile"
)

var update = flag.Bool("update", false, "add new exports to released.txt; it never removes a line")

// without returns the lines of a that are not in b, which is sorted.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(line string) bool {
		_, found := slices.BinarySearch(b, line)
		return found
	})
}

func TestWhatWasReleasedIsStillThere(t *testing.T) {
	text, err := os.ReadFile("released.txt")
	require.NoError(t, err)
	released := slices.Sorted(slices.Values(strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })))
	present, err := List("../../common")
	require.NoError(t, err)
	require.Empty(t, without(released, present), "programs rely on these")
	if *update {
		require.NoError(t, atomicfile.Write("released.txt", []byte(strings.Join(present, "\n")+"\n")))
		return
	}
	assert.Empty(t, without(present, released), "if these are to be promised for good, run go test ./internal/api -update")
}

func TestListHoldsWhatACallerDependsOn(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(root, "p"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(root, "p", "p.go"), []byte(`package p
const A, b = 1, 2
type Box[T any] struct { Base; X, y T; On func(now int) }
type Doer interface { Do(times int) }
type hidden struct { X int }
func (hidden) Do(int) {}
func (b *Box[T]) Set(x, y T) (ok bool) { return true }
func New[T any]() {}
`), 0o600))
	lines, err := List(root)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"p: const A",
		"p: func (*Box[T]) Set(T, T) bool",
		"p: func New[T any]()",
		"p: type Box[T any] embeds Base",
		"p: type Box[T any] has On func(int)",
		"p: type Box[T any] has X T",
		"p: type Box[T any] struct",
		"p: type Doer interface{Do(int)}",
	}, lines)
}
