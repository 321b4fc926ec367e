package main

import (
	"flag"
	"fmt"
	"io"

	"github.com/cairn/cairn/internal/course/doctor"
)

var doctorCommand = command{
	name:    "doctor",
	summary: "say what this machine lacks, and how to get it",
	help: `Checks for what the lessons need, and for what is only good to have, and says
how to get each missing thing. It changes nothing. The exit code is 1 only if
something needed is missing.`,
	setup: func(*flag.FlagSet) action {
		return func(args []string, stdout io.Writer) error {
			if len(args) > 0 {
				return usageError("it takes no arguments")
			}
			report := doctor.Examine()
			fmt.Fprint(stdout, report)
			return report.Err()
		}
	},
}
