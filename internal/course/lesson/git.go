package lesson

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// git runs git in dir and returns what it printed.
func git(dir string, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\n")
		return "", fmt.Errorf("git %s: %s (%w)", args[0], cause, err)
	}
	return string(out), nil
}

// gitList runs a command that ends each name with a zero byte.
func gitList(dir string, args ...string) ([]string, error) {
	out, err := git(dir, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// merge applies to current the change from base to other. It is not clean if
// the two changes touch, or if any of the three is not text.
func merge(current, base, other string) (merged string, clean bool, err error) {
	if strings.ContainsRune(current+base+other, 0) {
		return "", false, nil
	}
	dir, err := os.MkdirTemp("", "cairn-merge-")
	if err != nil {
		return "", false, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, text := range map[string]string{"current": current, "base": base, "other": other} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return "", false, err
		}
	}

	const mostConflicts = 127 // the exit code counts conflicts; a higher one is a failure
	merged, err = git(dir, "merge-file", "--stdout", "current", "base", "other")
	var exit *exec.ExitError
	if errors.As(err, &exit) && exit.ExitCode() > 0 && exit.ExitCode() <= mostConflicts {
		return "", false, nil
	}
	return merged, err == nil, err
}
