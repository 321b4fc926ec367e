package gpu

import "github.com/cairn/cairn/common/parallel"

// copyShareBytes is what one core copies at a time. Anything smaller stays on the caller's.
const copyShareBytes = 256 << 10

// copier shares large copies among the cores, since one alone cannot fill the memory bus.
type copier struct {
	job      *parallel.Job
	to, from []byte
}

// Copy copies between slices of the same length.
func (c *copier) Copy(to, from []byte) {
	if c.job == nil {
		c.job = parallel.NewJob("copy", copyShareBytes, func(start, end int) { copy(c.to[start:end], c.from[start:end]) })
	}
	c.to, c.from = to, from
	c.job.Run(len(from))
	c.to, c.from = nil, nil
}
