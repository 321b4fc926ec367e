package edit

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The child process finds the fault and the scene in these variables.
const faultVariable, sceneVariable = "CAIRN_TEST_FAULT", "CAIRN_TEST_SCENE"

func TestFailedSaveLeavesTheOldFileWhole(t *testing.T) {
	if fault := os.Getenv(faultVariable); fault != "" {
		saveDespite(t, fault, os.Getenv(sceneVariable))
		return
	}
	for _, fault := range []string{"full", "read-only", "killed"} {
		t.Run(fault, func(t *testing.T) {
			t.Setenv("CAIRN_CACHE", t.TempDir())
			dir := t.TempDir()
			path := writeText(t, filepath.Join(dir, "a.json"), sample(t))
			child := exec.Command(os.Args[0], "-test.run=^TestFailedSaveLeavesTheOldFileWhole$")
			child.Env = append(os.Environ(), faultVariable+"="+fault, sceneVariable+"="+path)
			output, err := child.CombinedOutput()
			require.NoError(t, os.Chmod(dir, 0o755))
			files, _ := os.ReadDir(dir)
			if fault == "killed" {
				assert.ErrorContains(t, err, "file size limit exceeded", "%s", output)
				assert.Len(t, files, 2, "it died with its temporary file half written")
			} else {
				assert.NoError(t, err, "%s", output)
				assert.Len(t, files, 1)
			}
			assert.Equal(t, sample(t), readText(t, path))
			assert.Len(t, Recoveries(), 1, "the work is not lost either")
		})
	}
}

func saveDespite(t *testing.T, fault, path string) {
	const nobody = 65534
	f := editing(t, path, "changed")
	if fault == "killed" {
		// Go ignores the signal for passing the size limit. All zeros restores its default, which is death.
		var action [4]uint64
		const maskBytes = 8
		_, _, errno := syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(syscall.SIGXFSZ), uintptr(unsafe.Pointer(&action)), 0, maskBytes, 0, 0)
		require.Zero(t, errno)
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_CORE, &syscall.Rlimit{}))
	}
	if fault == "read-only" {
		require.NoError(t, os.Chmod(filepath.Dir(path), 0o555))
		if os.Geteuid() == 0 { // root may write anywhere
			require.NoError(t, syscall.Seteuid(nobody))
			defer func() { require.NoError(t, syscall.Seteuid(0)) }()
		}
	} else {
		var limit syscall.Rlimit
		require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
		half := syscall.Rlimit{Cur: uint64(len(sample(t)) / 2), Max: limit.Max}
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &half))
		defer func() { require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }()
	}
	assert.ErrorContains(t, f.Save(path), "cannot write "+path)
	assert.True(t, f.Dirty())
}
