package notice

import (
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOtherGoroutinesLoseNoNoticeAndChangeNoList(t *testing.T) {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	require.NoError(t, err)
	stderr := os.Stderr
	os.Stderr = null
	t.Cleanup(func() {
		os.Stderr = stderr
		assert.NoError(t, null.Close())
	})

	for range maxKept {
		Info("old")
	}
	count, shown := Count(), Recent()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range maxKept {
				Warn("new")
			}
		})
	}
	group.Wait()
	assert.Equal(t, count+4*maxKept, Count())
	assert.Len(t, Recent(), maxKept)
	assert.NotContains(t, shown, Entry{LevelWarning, "new"})
}
