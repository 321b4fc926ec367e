package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/course"
)

const (
	recordPath    = Folder + "/progress.json"
	recordVersion = 1
)

// Progress is how far the learner has come with a lesson or an exercise.
type Progress struct {
	Passed bool `json:"passed,omitempty"`
	Stage  int  `json:"stage,omitempty"` // the furthest that was passed
	Hints  int  `json:"hints,omitempty"` // how many were shown
}

type record struct {
	Version  int                 `json:"version"`
	Progress map[string]Progress `json:"progress"`
}

// ReadProgress returns the learner's progress, by [Name].
func ReadProgress(c *course.Course) (map[string]Progress, error) {
	text, err := os.ReadFile(c.Abs(recordPath))
	if errors.Is(err, fs.ErrNotExist) {
		return map[string]Progress{}, nil
	} else if err != nil {
		return nil, err
	}
	var r record
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, fmt.Errorf("%s: %w; mend it, or delete it to forget what was passed", recordPath, err)
	} else if r.Version != recordVersion {
		return nil, fmt.Errorf("%s: this cairn reads version %d, and the file has version %d", recordPath, recordVersion, r.Version)
	} else if r.Progress == nil {
		r.Progress = map[string]Progress{}
	}
	return r.Progress, nil
}

// Note changes the progress under a name, saves it and returns it.
func Note(c *course.Course, name string, change func(*Progress)) (Progress, error) {
	all, err := ReadProgress(c)
	if err != nil {
		return Progress{}, err
	}
	p := all[name]
	change(&p)
	all[name] = p
	text, err := json.MarshalIndent(record{recordVersion, all}, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(c.Abs(recordPath)), 0o777)
	}
	if err != nil {
		return p, err
	}
	return p, disk.Write(c.Abs(recordPath), append(text, '\n'))
}
