package starter

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/base/glsl"
	"github.com/cairn/cairn/internal/course"
)

const (
	shaderFolder   = "shaders"                              // where every package keeps its GLSL
	committedSPIRV = "common/shader/" + glsl.CompiledFolder // from Cairn's root
)

// addSPIRV adds Cairn's compiled copies of the step's shaders, so that the project needs no
// glslc once Cairn's own shaders have changed. It adds the files that [CompileShaders] would.
func (p Project) addSPIRV(files map[string]string) error {
	glob := func(pattern string) []string {
		dirs, _ := fs.Glob(os.DirFS(p.Origin.Root), pattern+"/"+shaderFolder) // only a malformed pattern fails
		for i := range dirs {
			dirs[i] = p.Origin.Abs(dirs[i])
		}
		return dirs
	}
	var features []string
	for _, step := range p.Origin.Steps {
		if step.Number < p.Step.Number {
			features = append(features, glob(step.Path()+"/*")...)
		}
	}
	own := append(glob(p.Step.Path()), glob(p.Step.Path()+"/*")...)
	byFolder, err := glsl.InProject(own, glob("common/*"), features)
	if err != nil {
		return err
	}
	for dir, permutations := range byFolder {
		folder := strings.TrimPrefix(p.Origin.Rel(dir), p.Step.Path()+"/")
		for _, permutation := range permutations {
			code, err := os.ReadFile(p.Origin.Abs(committedSPIRV + "/" + permutation.FileName()))
			if errors.Is(err, fs.ErrNotExist) {
				continue // The shader has been edited in the checkout. The project compiles it, as the step does.
			} else if err != nil {
				return err
			}
			files[path.Join(folder, glsl.CompiledFolder, permutation.FileName())] = string(code)
		}
	}
	return nil
}

// Compiled is a folder of SPIR-V that is up to date.
type Compiled struct {
	Dir   string
	Files int
}

// CompileShaders brings the shaders/spirv folders of the module around dir up to date. They get
// every permutation that has a shader or a hook of the module's own, and lose all other SPIR-V.
// It needs glslc only for what Cairn has no SPIR-V of.
func CompileShaders(dir string) ([]Compiled, error) {
	packages, goMod, err := listPackages(dir)
	if err != nil {
		return nil, err
	}
	var own, libraries, features, caches []string
	for _, p := range packages {
		if p.ImportPath == course.Module+"/common/shader" {
			caches = append(caches, filepath.Join(p.Dir, glsl.CompiledFolder))
		}
		folder := filepath.Join(p.Dir, shaderFolder)
		if info, err := os.Stat(folder); err != nil || !info.IsDir() || !slices.Contains(p.Imports, course.Module+"/common/shader") {
			continue
		}
		switch {
		case p.Module.GoMod == goMod:
			own = append(own, folder)
		case strings.HasPrefix(p.ImportPath, course.Module+"/common/"):
			libraries = append(libraries, folder)
		default:
			features = append(features, folder)
		}
	}
	slices.Sort(own)
	byFolder, err := glsl.InProject(own, libraries, features)
	if err != nil {
		return nil, err
	}
	var compiled []Compiled
	for _, folder := range own {
		out := filepath.Join(folder, glsl.CompiledFolder)
		if err := glsl.Sync(out, byFolder[folder], caches...); err != nil {
			return nil, err
		}
		files, _ := fs.Glob(os.DirFS(out), "*.spv")
		compiled = append(compiled, Compiled{out, len(files)})
	}
	return compiled, nil
}

// goPackage is what go list says of a package.
type goPackage struct {
	Dir, ImportPath string
	Imports         []string
	Module          struct{ GoMod string }
}

// listPackages returns the packages of the whole module around dir with all that they import, and the module's go.mod.
func listPackages(dir string) (packages []goPackage, goMod string, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, "", fmt.Errorf("%s is not a folder", dir)
	}
	out, err := runGo(dir, "env", "GOMOD")
	if err != nil {
		return nil, "", err
	}
	goMod = strings.TrimSpace(string(out))
	if goMod == "" || goMod == os.DevNull {
		return nil, "", fmt.Errorf("%s is not in a Go module; name a project's folder", dir)
	}
	root := filepath.Dir(goMod)
	if c, err := course.Find(root); err == nil && c.Root == root {
		return nil, "", errors.New("this is Cairn itself, whose shaders \"go generate ./common/shader\" compiles; name a project's folder")
	}
	if out, err = runGo(root, "list", "-deps", "-json=Dir,ImportPath,Imports,Module", "./..."); err != nil {
		return nil, "", err
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, "", fmt.Errorf("go list: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, goMod, nil
}

func runGo(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	var complaint strings.Builder
	cmd.Dir, cmd.Stderr = dir, &complaint
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %s", args[0], cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
	}
	return out, nil
}
