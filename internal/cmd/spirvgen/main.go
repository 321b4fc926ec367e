// Command spirvgen brings common/shader/spirv up to date: it compiles the
// shaders that have no SPIR-V there, and deletes SPIR-V that no shader uses.
//
// Usage:
//
//	go run ./internal/cmd/spirvgen CHECKOUT
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/cairn/cairn/internal/base/disk"
	"github.com/cairn/cairn/internal/base/glsl"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: spirvgen CHECKOUT")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(root string) error {
	sources, err := glsl.InRepository(root)
	if err != nil {
		return err
	}
	dir := filepath.Join(root, "common", "shader", "spirv")
	used := map[string]bool{}
	for _, source := range sources {
		path := filepath.Join(dir, source.Key()+".spv")
		used[path] = true
		if _, err := os.Stat(path); err == nil {
			continue
		}
		code, err := source.Compile()
		if err != nil {
			return err
		}
		if err := disk.Write(path, code); err != nil {
			return err
		}
	}
	present, err := filepath.Glob(filepath.Join(dir, "*.spv"))
	if err != nil {
		return err
	}
	for _, path := range present {
		if used[path] {
			continue
		}
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}
