// Package status shows what a command is busy with, so that a wait is not taken for a hang.
package status

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	tick = time.Second / 4
	// logAfter is how long a task takes before it gets a line in a file or a pipe.
	logAfter = 3 * time.Second
	// explainAfter is longer than any build but the first.
	explainAfter = 40 * time.Second
	firstBuild   = "the first build compiles GLFW, and from step 05 ImGui, which takes about five minutes"
)

// Line is one line of a terminal, redrawn with a task and its time. Anywhere
// else, only tasks that take a while are printed, once each.
type Line struct {
	Out *os.File

	stop      func()
	explained bool
}

// Show starts a task, and ends the one before.
func (l *Line) Show(task string) {
	l.Clear()
	done := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { l.draw(task, done) })
	l.stop = func() {
		close(done)
		drawing.Wait()
	}
}

// Clear ends the task and wipes its line. Call it before printing anything else.
func (l *Line) Clear() {
	if l.stop != nil {
		l.stop()
		l.stop = nil
	}
}

func (l *Line) draw(task string, done <-chan struct{}) {
	width, _, err := term.GetSize(int(l.Out.Fd()))
	terminal := err == nil && width > 1
	overwrite := func(text string) { // a line that wrapped could not be wiped
		if terminal {
			fmt.Fprintf(l.Out, "\r%-*.*s\r", width-1, width-1, text)
		}
	}
	defer overwrite("")
	ticks, logged := time.Tick(tick), false
	for began := time.Now(); ; {
		took := time.Since(began)
		if !terminal && !logged && took > logAfter {
			fmt.Fprintf(l.Out, "%s...\n", task)
			logged = true
		}
		if !l.explained && took > explainAfter && strings.HasPrefix(task, "building") {
			overwrite("")
			fmt.Fprintln(l.Out, firstBuild)
			l.explained = true
		}
		overwrite(fmt.Sprintf("%s... %d s", task, int(took.Seconds())))
		select {
		case <-done:
			return
		case <-ticks:
		}
	}
}
