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
	permutations, err := glsl.InRepository(root)
	if err != nil {
		return err
	}
	return glsl.Sync(filepath.Join(root, "common", "shader", glsl.CompiledFolder), permutations)
}
