// Package stepdiff says what changed between two steps: the files that differ,
// and the packages of common/ that came into use.
package stepdiff

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cairn/cairn/internal/course"
)

// Change is what became of a file, in the word that a lesson page uses.
type Change string

// The ways in which a file can differ.
const (
	New     Change = "new"
	Changed Change = "changed"
	Removed Change = "removed"
)

// File is one file that differs.
type File struct {
	Path           string // within the step, with forward slashes
	Change         Change
	Binary         bool
	Added, Deleted int    // lines
	Unified        string // the diff, as patch reads it
}

// Covers reports whether a path within a step is part of the plain diff,
//
//	diff -ruN -x '*.md' -x '*.png' -x '*_test.go' -x assets -x testdata steps/A steps/B
func Covers(path string) bool {
	for part := range strings.SplitSeq(path, "/") {
		if strings.HasSuffix(part, ".md") || strings.HasSuffix(part, ".png") || strings.HasSuffix(part, "_test.go") || part == "assets" || part == "testdata" {
			return false
		}
	}
	return true
}

// Files returns the files of the plain diff of two steps, sorted by path.
// As with diff -N, an absent file and an empty one are the same.
// A step on the engine removes nothing, as with diff -P: it imports the code that it does not hold.
func Files(from, to course.Step) ([]File, error) {
	before, err := Read(from.Dir)
	if err != nil {
		return nil, err
	}
	after, err := Read(to.Dir)
	if err != nil {
		return nil, err
	}
	if to.OnEngine() {
		maps.DeleteFunc(before, func(path, _ string) bool {
			_, held := after[path]
			return !held
		})
	}
	return Between(from.Path(), to.Path(), before, after)
}

// Between is [Files] for files in memory. The diff shows them under the folders from and to.
func Between(from, to string, before, after map[string]string) ([]File, error) {
	either := maps.Clone(before)
	maps.Copy(either, after)

	var files []File
	for _, path := range slices.Sorted(maps.Keys(either)) {
		oldText, wasThere := before[path]
		newText, isThere := after[path]
		if oldText == newText {
			continue
		}
		file := File{Path: path, Change: Changed}
		if !wasThere {
			file.Change = New
		} else if !isThere {
			file.Change = Removed
		}
		if err := file.compare(from+"/"+path, to+"/"+path, oldText, newText); err != nil {
			return nil, fmt.Errorf("comparing %s: %w", path, err)
		}
		files = append(files, file)
	}
	return files, nil
}

func (f *File) compare(oldName, newName, oldText, newText string) error {
	if strings.ContainsRune(oldText, 0) || strings.ContainsRune(newText, 0) {
		f.Binary = true
		f.Unified = fmt.Sprintf("Binary files %s and %s differ\n", oldName, newName)
		return nil
	}
	diff, err := udiff.ToUnifiedDiff(oldName, newName, oldText, edits(oldText, newText), udiff.DefaultContextLines)
	if err != nil {
		return err
	}
	for _, hunk := range diff.Hunks {
		for _, line := range hunk.Lines {
			switch line.Kind {
			case udiff.Insert:
				f.Added++
			case udiff.Delete:
				f.Deleted++
			}
		}
	}
	f.Unified = diff.String()
	return nil
}

// Read returns the content of each file of a step's folder that the plain diff covers.
func Read(dir string) (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !Covers(path) {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(path)))
		files[path] = string(content)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", dir, err)
	}
	return files, nil
}
