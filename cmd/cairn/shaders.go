package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cairn/cairn/internal/course/starter"
)

var shadersCommand = command{
	name:      "shaders",
	arguments: "[DIR]",
	summary:   "compile a project's shaders, so that its players need no glslc",
	help: `Compiles the shaders of the Go module around DIR, or around the current folder,
into its shaders/spirv folders, and deletes the SPIR-V there that is stale. It
covers each combination of the hooks that the module has or imports, and Cairn's
own shaders with the module's hooks. Build the program afterwards.

In a project that "cairn new" made, run it as: go tool cairn shaders
`,
	setup: func(*flag.FlagSet) action {
		return func(args []string, stdout io.Writer) error {
			if len(args) > 1 {
				return usageError("name one folder, or none")
			}
			return compileShaders(append(args, ".")[0], stdout)
		}
	},
}

func compileShaders(dir string, stdout io.Writer) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	shorten := func(text string) string { // It makes the paths in a message relative to the current folder.
		if here == filepath.Dir(here) {
			return text
		}
		return strings.ReplaceAll(text, here+string(filepath.Separator), "")
	}
	folders, err := starter.CompileShaders(dir)
	if err != nil {
		return errors.New(shorten(err.Error()))
	}
	if len(folders) == 0 {
		fmt.Fprintln(stdout, "The project has no shaders of its own, and Cairn's are compiled already.")
	}
	for _, folder := range folders {
		fmt.Fprintf(stdout, "%s: %d compiled\n", shorten(folder.Dir), folder.Files)
	}
	return nil
}
