package starter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/cairn/cairn/internal/course"
)

// Origin is the Cairn that a project is made from, and then depends on.
type Origin struct {
	*course.Course

	// These are empty for a checkout, which a project uses where it lies.
	Version       string
	sum, goModSum string
}

// FindOrigin returns the checkout around the current folder. Outside one, it
// returns what this program was built from: a version, or a checkout elsewhere.
func FindOrigin(progress io.Writer) (Origin, error) {
	c, outside := course.Find(".")
	if outside == nil {
		return Origin{Course: c}, nil
	}
	// A build from a checkout may have a version too, but only a fetched one has a sum.
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Path == course.Module && info.Main.Sum != "" {
		fmt.Fprintf(progress, "Getting the steps of Cairn %s...\n", info.Main.Version)
		return download(info.Main.Version)
	}
	if _, source, _, _ := runtime.Caller(0); filepath.IsAbs(source) { // it is not under -trimpath
		if c, err := course.Find(filepath.Dir(source)); err == nil {
			return Origin{Course: c}, nil
		}
	}
	return Origin{}, outside
}

// download finds a version in the module cache, where go install left it, and
// fetches it only if the cache has been cleaned since.
func download(version string) (Origin, error) {
	name := course.Module + "@" + version
	cmd := exec.Command("go", "mod", "download", "-json", name)
	// Away from the user's module, whose replacements and go.sum are not ours to use.
	cmd.Dir, cmd.Env = os.TempDir(), append(os.Environ(), "GOWORK=off", "GO111MODULE=on")
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	out, err := cmd.Output()

	var module struct{ Dir, Sum, GoModSum, Error string }
	if err = errors.Join(err, json.Unmarshal(out, &module)); err != nil {
		cause := strings.TrimSpace(module.Error + "\n" + complaint.String() + "\n" + err.Error())
		cause, _, _ = strings.Cut(strings.TrimPrefix(cause, name+": "), "\n")
		return Origin{}, fmt.Errorf("cannot get %s, and this folder is not inside a Cairn checkout: %s", name, cause)
	}
	c, err := course.Find(module.Dir)
	return Origin{c, version, module.Sum, module.GoModSum}, err
}
