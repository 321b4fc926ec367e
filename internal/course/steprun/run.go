package steprun

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/base/stats"
)

const (
	// DefaultLimit is far more than a few frames take, even on a software driver.
	DefaultLimit = 10 * time.Minute
	// dumpTime is how long a hung program gets to print its stacks before it is killed.
	dumpTime = 3 * time.Second
	// keptBytes of each end of a program's output are kept, in case it prints for ever.
	keptBytes = 64 << 10
)

// Options say how to run a program.
type Options struct {
	Args  []string      // besides -headless, -screenshot and -stats
	Dir   string        // by default the current folder
	Env   []string      // on top of this program's
	Limit time.Duration // after which it has hung

	NoPicture bool // for timing: to keep a picture, a step copies every frame
}

// Result is what a run that ended well left behind.
type Result struct {
	Picture *image.NRGBA
	Stats   stats.File
	Output  string // standard output and error together
	Took    time.Duration
}

// RunError is a run that ended badly, or not at all.
type RunError struct {
	Output string
	Status string // such as "exit status 1"; empty if it exited well, but wrote nothing
	Hung   bool   // Output then ends with its stacks, where the system allows
}

func (e *RunError) Error() string {
	switch {
	case e.Hung:
		return "it did not end in time"
	case e.Status == "":
		return "it wrote no picture or no statistics"
	}
	return cmp.Or(strings.TrimSpace(e.Output), e.Status)
}

// Run runs the program headless, and reads back its picture and statistics.
func (p Program) Run(ctx context.Context, o Options) (result Result, err error) {
	outputs, err := os.MkdirTemp("", "cairn-run")
	if err != nil {
		return result, err
	}
	defer func() { _ = os.RemoveAll(outputs) }() // the system clears out what is left
	picturePath, statsPath := filepath.Join(outputs, "picture.png"), filepath.Join(outputs, "stats.json")
	if o.NoPicture {
		picturePath = ""
	}
	if os.Getenv("XDG_RUNTIME_DIR") == "" { // some drivers complain if there is none
		o.Env = append(slices.Clip(o.Env), "XDG_RUNTIME_DIR="+outputs)
	}

	began := time.Now()
	result.Output, err = p.execute(ctx, o, slices.Concat(o.Args, []string{"-headless", "-screenshot", picturePath, "-stats", statsPath}))
	if result.Took = time.Since(began); err != nil {
		return result, err
	}
	text, err := os.ReadFile(statsPath)
	if errors.Is(err, fs.ErrNotExist) {
		return result, &RunError{Output: result.Output}
	}
	if err == nil {
		err = json.Unmarshal(text, &result.Stats)
	}
	if err != nil {
		return result, fmt.Errorf("cannot read the run's statistics: %w", err)
	}
	if !o.NoPicture {
		result.Picture, err = picture.Open(picturePath)
	}
	return result, err
}

func (p Program) execute(ctx context.Context, o Options, args []string) (string, error) {
	limited, cancel := context.WithTimeout(ctx, o.Limit)
	defer cancel()
	var output ends
	cmd := exec.CommandContext(limited, p.Path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = o.Dir, &output, &output, dumpTime
	cmd.Env = append(cmd.Environ(), o.Env...)
	cmd.Cancel = func() error {
		if ctx.Err() == nil && cmd.Process.Signal(syscall.SIGQUIT) == nil { // Go answers with its stacks
			return nil
		}
		return cmd.Process.Kill()
	}
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case err != nil && cmd.ProcessState != nil:
		err = &RunError{Output: output.String(), Status: cmd.ProcessState.String(), Hung: limited.Err() != nil}
	}
	return output.String(), err
}

// ends keeps the start and the end of what is written to it.
type ends struct{ head, tail []byte }

func (e *ends) Write(text []byte) (int, error) {
	room := min(keptBytes-len(e.head), len(text))
	e.head, e.tail = append(e.head, text[:room]...), append(e.tail, text[room:]...)
	e.tail = e.tail[max(len(e.tail)-keptBytes, 0):]
	return len(text), nil
}

func (e *ends) String() string { return string(e.head) + string(e.tail) }
