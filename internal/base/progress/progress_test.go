package progress_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/internal/base/progress"
)

func TestOnlyASlowTaskPrints(t *testing.T) {
	for took, want := range map[time.Duration]string{900 * time.Millisecond: "", 4500 * time.Millisecond: "a\nb\n"} {
		synctest.Test(t, func(t *testing.T) { // The clock in here is simulated.
			var out strings.Builder
			answers := []string{"a", "a", "", "b", "c"}
			task, stop := context.WithCancel(t.Context())
			progress.Show(task, &out, func() (answer string) {
				answer, answers = answers[0], answers[1:]
				return answer
			})
			time.Sleep(took)
			stop()
			time.Sleep(time.Minute)
			synctest.Wait()
			assert.Equal(t, want, out.String())
		})
	}
}
