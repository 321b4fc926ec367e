package editor

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/notice"
)

// findRecoveries lists the scenes to offer. Those of other projects are set aside, since
// this program lacks their components, and their owner might discard them by mistake.
func (f *files) findRecoveries(assetFolder string) {
	for _, r := range edit.Recoveries() {
		if isElsewhere(r.Path, assetFolder) {
			f.elsewhere = append(f.elsewhere, r)
			notice.Info("Unsaved changes to " + r.Path + " are kept, and will be offered when you open that file.")
		} else {
			f.recoveries = append(f.recoveries, r)
		}
	}
}

// isElsewhere reports whether a file exists outside the project, which is the parent of the assets folder.
// A scene that has no file cannot be opened to get its autosave back, so every editor offers it.
func isElsewhere(path, assetFolder string) bool {
	if _, err := os.Stat(path); err != nil || assetFolder == "" {
		return false
	}
	relative, err := filepath.Rel(filepath.Dir(assetFolder), path)
	return err != nil || !filepath.IsLocal(relative)
}

// recall offers the autosaves that were set aside for the scene that is now open.
func (f *files) recall(path string) {
	f.elsewhere = slices.DeleteFunc(f.elsewhere, func(r edit.Recovery) bool {
		if r.Path == path {
			f.recoveries = append(f.recoveries, r)
		}
		return r.Path == path
	})
}
