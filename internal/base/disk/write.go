// Package disk saves files so that a failure, or a crash half way, leaves the old
// content whole. It also says where Cairn keeps files between runs.
package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Write puts data in a temporary file beside path and renames it into place.
// A symbolic link is followed, and a file that is replaced keeps its mode.
func Write(path string, data []byte) error {
	err := write(path, data)
	if err == nil {
		return nil
	}
	// A file error names the temporary file, of which the user knows nothing.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// newMode is the mode of a new file, before the user's umask takes from it.
const newMode = 0o666

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	replacing := err == nil
	if replacing && !old.Mode().IsRegular() { // a pipe or a device, such as /dev/stdout, cannot be replaced
		return os.WriteFile(path, data, newMode)
	}
	if path, err = followLinks(path); err != nil {
		return err
	}
	dir, _ := filepath.Split(path)
	file, err := os.OpenFile(dir+".cairn-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, newMode)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // already gone after a rename

	if replacing {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	_, err = file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// followLinks returns the file that path leads to. Unlike with
// [filepath.EvalSymlinks], that file need not exist yet.
func followLinks(path string) (string, error) {
	const maxLinks = 40 // as in Linux
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is no link, so this is the file
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path) // Join would shorten "link/..", and so name another folder
			target = dir + target
		}
		path = target
	}
	return "", errors.New("too many levels of symbolic links")
}
