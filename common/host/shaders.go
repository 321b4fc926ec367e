package host

import (
	"strings"

	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/base/watch"
)

// shaderWatch reloads shaders when their files are saved.
type shaderWatch struct {
	watcher *watch.Watcher
	failed  bool // the system refused to watch; T still works
	broken  bool // the last reload had errors
}

func (s *shaderWatch) update(device *gpu.Device, asked bool) {
	device.ShaderDirs(s.watch)
	saved := s.watcher != nil && s.watcher.Changed()
	if !saved && !asked {
		return
	}
	rebuilt, err := device.ReloadShaders()
	switch {
	case len(rebuilt) > 0:
		notice.Info("reloaded shaders: " + strings.Join(rebuilt, ", "))
	case err == nil && (asked || s.broken):
		notice.Info("shaders are up to date")
	}
	if s.broken = err != nil; s.broken {
		notice.Error(err)
	}
}

func (s *shaderWatch) watch(dir string) {
	if s.failed {
		return
	}
	var err error
	if s.watcher == nil {
		s.watcher, err = watch.New()
	}
	if err == nil {
		err = s.watcher.Add(dir)
	}
	if s.failed = err != nil; s.failed {
		notice.Warn(err.Error() + "; press T to reload shaders")
	}
}

func (s *shaderWatch) close() {
	if s.watcher != nil {
		s.watcher.Close()
	}
}
