package parallel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachItemIsVisitedOnce(t *testing.T) {
	visits := make([]int, 1000)
	job := NewJob("count", 7, func(from, to int) {
		for i := from; i < to; i++ {
			visits[i]++
		}
	})
	for count := range len(visits) { // in quick succession, so that some workers come late
		clear(visits)
		job.Run(count)
		require.Equal(t, slices.Concat(slices.Repeat([]int{1}, count), make([]int, len(visits)-count)), visits)
	}
	assert.Zero(t, testing.AllocsPerRun(100, func() { job.Run(len(visits)) }))
}

func TestAJobMayRunAnother(t *testing.T) {
	var sums [8][64]int
	var inner [8]*Job
	for i := range inner {
		inner[i] = NewJob("inner", 1, func(from, _ int) { sums[i][from] = i + from })
	}
	NewJob("outer", 1, func(from, _ int) { inner[from].Run(64) }).Run(len(inner))
	for i := range sums {
		for j, sum := range sums[i] {
			require.Equal(t, i+j, sum)
		}
	}
}
