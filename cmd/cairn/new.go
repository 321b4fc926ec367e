package main

import (
	"flag"
	"fmt"
	"io"

	"github.com/cairn/cairn/internal/course/starter"
)

var newCommand = command{
	name:      "new",
	arguments: "DIR [-from STEP] [-module PATH]",
	summary:   "start a project of your own: a small game, or a copy of a step",
	help: `Makes a Go module in DIR, which must be new or empty, with a small game and its
assets. With -from, it holds a step's code and shaders instead. It imports the
engine from the checkout that you are in. Outside one, it imports the Cairn that
this program was installed from.
`,
	setup: func(flags *flag.FlagSet) action {
		from := flags.String("from", "", "copy this `step` instead of the game")
		module := flags.String("module", "", "the module's `path` (default example.com/ and the folder's name)")
		return func(args []string, stdout io.Writer) error {
			if len(args) != 1 || args[0] == "" {
				return usageError("name one folder, as in: cairn new ../game")
			}
			return newProject(starter.Project{Dir: args[0], Module: *module}, *from, stdout)
		}
	},
}

func newProject(p starter.Project, from string, stdout io.Writer) (err error) {
	if p.Module != "" {
		if err := starter.CheckModulePath(p.Module); err != nil {
			return usageError("-module: " + err.Error())
		}
	}
	if p.Origin, err = starter.FindOrigin(stdout); err != nil {
		return err
	}
	source := "the starter game"
	if from != "" {
		if p.Step, err = p.Origin.Step(from); err != nil {
			return usageError(err.Error())
		}
		source = "step " + p.Step.Name
	}
	if err := p.Create(); err != nil {
		return err
	}

	engine := "Cairn " + p.Origin.Version
	if p.Origin.Version == "" {
		engine = "the checkout in " + p.Origin.Root + "; its README says what to do if that moves"
	}
	if p.UsesBullet {
		engine += ".\nIt needs g++ and Bullet to build, which \"cairn doctor\" looks for"
	} else if p.UsesEditor {
		engine += ".\nIt needs g++ to build, which \"cairn doctor\" looks for"
	}
	_, err = fmt.Fprintf(stdout, "Made the module %s from %s.\nIt uses %s.\n\n  cd \"%s\"\n  go run .\n", p.Module, source, engine, p.Dir)
	return err
}
