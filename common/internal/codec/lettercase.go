package codec

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/cairn/cairn/common/asset"
)

// inAnyCase returns the one existing path that differs from a path only in letter case, or else "".
// A byte that is not UTF-8 matches U+FFFD, which is how a scene file has to spell it.
func (a *Assets) inAnyCase(path string) string {
	if a.exists(path) {
		return path
	}
	if strings.HasPrefix(path, asset.BuiltinPrefix) {
		return onlyMatch(path, a.library.Files(), a.library.Path)
	}
	folder, name := filepath.Split(path)
	if folder == "" || name == "" {
		return ""
	}
	if !a.exists(folder) {
		if folder = a.inAnyCase(folder[:len(folder)-1]); folder == "" { // without its final separator
			return ""
		}
		folder += string(filepath.Separator)
	}
	if a.exists(folder + name) {
		return folder + name
	}
	entries, ok := a.listings[folder]
	if !ok {
		entries, _ = os.ReadDir(folder) // The import reports a folder that cannot be read.
		a.listings[folder] = entries
	}
	if name = onlyMatch(name, entries, os.DirEntry.Name); name == "" {
		return ""
	}
	return folder + name
}

func onlyMatch[T any](want string, items []T, nameOf func(T) string) (match string) {
	for _, item := range items {
		if name := nameOf(item); strings.EqualFold(name, want) {
			if match != "" {
				return ""
			}
			match = name
		}
	}
	return match
}
