// Package assimp reads FBX and other formats by having the assimp program turn
// them into GLB. As a child process it can crash or hang without taking us along.
package assimp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/gltf"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// Extensions lists the formats that [Read] takes. Scene formats that make
// Assimp open other models by path (.lws, .irr, .x3d) are left out, and so are
// extensions that seldom mean a model (.xml, .raw).
func Extensions() []string {
	return strings.Fields(`.fbx .dae .zae .3ds .stl .ply .blend .3mf .amf .dxf .off .x .lwo .lxo .ase .ac .ac3d
		.b3d .cob .hmp .ifc .ifczip .iqm .irrmesh .md2 .md3 .md5mesh .mdc .mdl .ms3d .ndo .nff .ogex .pmx
		.q3o .q3s .sib .smd .xgl .zgl`)
}

const (
	maxFileBytes = 2 << 30
	timeLimit    = 2 * time.Minute
)

var errNotInstalled = errors.New("this format needs the assimp program; install it with `sudo apt install assimp-utils`, " +
	"`brew install assimp` or as `cairn doctor` says, or export the model as glTF")

// Read converts the model in content, whose format the extension of name tells,
// and looks for its textures through sides. An FBX comes out in metres with Y up.
func Read(name string, content io.Reader, sides sidefile.Finder) (*model.Model, error) {
	return read(name, content, sides, timeLimit)
}

func read(name string, content io.Reader, sides sidefile.Finder, limit time.Duration) (*model.Model, error) {
	fail := func(err error) (*model.Model, error) { return nil, fmt.Errorf("%s: %w", name, sidefile.Cause(err)) }
	data, err := io.ReadAll(io.LimitReader(content, maxFileBytes+1))
	if err != nil {
		return fail(err)
	}
	if len(data) > maxFileBytes {
		return fail(fmt.Errorf("the file is larger than the limit of %d MiB", maxFileBytes>>20))
	}

	// An FBX's root node has no transform of its own. Some versions of Assimp
	// put units or axes there and some do not, so we replace whatever it holds.
	var root *geom.Transform
	extension := strings.ToLower(filepath.Ext(name))
	if extension == ".fbx" {
		transform, err := fbxRoot(data)
		if err != nil {
			return fail(err)
		}
		root = &transform
	}

	dir, err := os.MkdirTemp("", "cairn-assimp-")
	if err != nil {
		return fail(fmt.Errorf("no temporary folder for assimp: %w", sidefile.Cause(err)))
	}
	defer func() { _ = os.RemoveAll(dir) }()
	glb, err := convert(dir, "model"+extension, data, limit)
	if err != nil {
		return fail(err)
	}
	defer func() { _ = glb.Close() }() // only read from
	return gltf.ReadConverted(name, glb, sides, root)
}

// convert runs assimp on a copy that is alone in dir, and opens what it wrote.
func convert(dir, input string, data []byte, limit time.Duration) (*os.File, error) {
	const output = "converted.glb"
	program, err := exec.LookPath("assimp")
	if err != nil {
		return nil, errNotInstalled
	}
	if err := os.WriteFile(filepath.Join(dir, input), data, 0o600); err != nil {
		return nil, fmt.Errorf("cannot make a copy for assimp: %w", sidefile.Cause(err))
	}

	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	// Without -embtex it opens no texture, and still passes on those inside the file.
	cmd := exec.CommandContext(ctx, program, "export", input, output, "-fglb2", "-tri")
	var log tail
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &log, &log
	cmd.WaitDelay = time.Second // a wrapper script's child could hold the pipe open
	err = cmd.Run()

	if ctx.Err() != nil {
		return nil, fmt.Errorf("assimp did not finish within %v; export the model as glTF", limit)
	}
	if cause := complaint.FindSubmatch(log.text); err != nil && cause != nil {
		return nil, fmt.Errorf("assimp cannot read it: %.200q", bytes.TrimSpace(cause[1]))
	}
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		return nil, fmt.Errorf("assimp crashed (%w); export the model as glTF", err)
	} else if err != nil {
		return nil, fmt.Errorf("cannot run assimp: %w", sidefile.Cause(err))
	}
	glb, err := os.Open(filepath.Join(dir, output))
	if err != nil {
		return nil, errors.New("assimp finished without writing a model")
	}
	return glb, nil
}

var complaint = regexp.MustCompile(`ERROR: (?:Failed to load file: )?(.+)`)

// tail keeps the end of a program's output, however much it writes.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const keptBytes = 16 << 10
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-keptBytes):]
	return len(p), nil
}
