package disk

import (
	"os"
	"path/filepath"
)

// CacheDir returns the named folder in $CAIRN_CACHE, or else in the user's cache folder.
func CacheDir(name string) (string, error) {
	if dir := os.Getenv("CAIRN_CACHE"); dir != "" {
		return filepath.Join(dir, name), nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "cairn", name), nil
}
