//go:build unix

package autosave

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// lock opens a file that no one else can lock until it is closed.
func lock(path string) (*os.File, error) {
	const mode = 0o600
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, mode)
	if err != nil {
		return nil, err
	}
	// On a file system without locks, an autosave is still better than none.
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		_ = file.Close()
		return nil, fmt.Errorf("%s is held by another editor", path)
	}
	return file, nil
}
