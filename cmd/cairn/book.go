package main

import (
	"flag"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/cairn/cairn/internal/course"
	"github.com/cairn/cairn/internal/course/book"
)

var bookCommand = command{
	name:      "book",
	arguments: "[-o DIR]",
	summary:   "make a web site of the lessons, to read offline",
	help: `Writes the lessons, each step's diff, the manual and the engine's source as
pages that a browser opens from files, with a search box on each. It replaces
and removes only files that it wrote itself, and that have not been edited
since. Needs a checkout.
`,
	setup: func(flags *flag.FlagSet) action {
		dir := flags.String("o", "", "the `folder` to write to (default out/book in the checkout)")
		return func(args []string, stdout io.Writer) error {
			if len(args) > 0 {
				return usageError("it takes no arguments; name a folder with -o")
			}
			return writeBook(*dir, stdout)
		}
	},
}

func writeBook(dir string, stdout io.Writer) error {
	c, err := course.Find(".")
	if err != nil {
		return err
	}
	if dir == "" {
		dir = c.Abs("out/book")
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}

	fmt.Fprintln(stdout, "Making the pages...")
	site, err := book.Build(c)
	if err != nil {
		return err
	}
	fmt.Fprintf(stdout, "Writing %d files...\n", len(site))
	if err := site.Save(dir); err != nil {
		return err
	}
	_, err = fmt.Fprintln(stdout, "Open", fileURL(filepath.Join(dir, "index.html")))
	return err
}

// fileURL returns an absolute file name in the form that terminals make a link of.
func fileURL(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/")}).String()
}
