// Package progress tells the user how a slow task is getting on, so that a wait is not taken for a hang.
package progress

import (
	"context"
	"fmt"
	"io"
	"time"
)

// Show asks describe once a second, from another goroutine, and prints each new
// answer that is not empty as a line. It ends with the task, so a quick one prints nothing.
func Show(task context.Context, out io.Writer, describe func() string) {
	go func() {
		for ticks, last := time.Tick(time.Second), ""; ; {
			select {
			case <-task.Done():
				return
			case <-ticks:
			}
			if line := describe(); line != last && line != "" {
				fmt.Fprintln(out, line)
				last = line
			}
		}
	}()
}
