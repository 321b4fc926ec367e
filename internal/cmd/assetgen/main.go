// Command assetgen writes the courtyard's models, textures, sounds and effects into
// the folder that it is given. Run it with go generate ./common/courtyard.
// With -blocks it writes the textures of common/block instead, with -stock
// the few files that are built into common/engine, and with -islands those of common/islands.
package main

import (
	"fmt"
	"os"

	"github.com/cairn/cairn/internal/procedural"
)

func main() {
	write, args := procedural.WriteCourtyard, os.Args[1:]
	others := map[string]func(folder string) error{"-blocks": procedural.WriteBlocks, "-stock": procedural.WriteStock, "-islands": procedural.WriteIslands}
	if len(args) > 0 && others[args[0]] != nil {
		write, args = others[args[0]], args[1:]
	}
	if len(args) != 1 {
		fmt.Fprintln(os.Stderr, "usage: assetgen [-blocks|-stock|-islands] FOLDER")
		os.Exit(2)
	}
	if err := write(args[0]); err != nil {
		fmt.Fprintln(os.Stderr, "assetgen:", err)
		os.Exit(1)
	}
}
