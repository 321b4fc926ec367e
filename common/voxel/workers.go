package voxel

import (
	"runtime"
	"strconv"
	"sync"

	"github.com/cairn/cairn/common/profile"
)

// maxJobs bounds the columns that are under way, and so the work of taking them in in one frame.
const maxJobs = 256

// job is the making of one column. Its memory is used again and again.
type job struct {
	source *source
	column column
	node   *node
	ticket uint64 // the node's, unless it has since lost interest
	built
	done chan struct{}
}

// workers build columns. Results are taken in the order of asking, so that what
// happens next does not depend on which worker was quickest.
type workers struct {
	ring         [maxJobs]job
	asked, taken int
	queue        chan *job
	running      sync.WaitGroup
}

func (w *workers) start(mesher Mesher) {
	w.queue = make(chan *job, maxJobs)
	for i := range w.ring {
		w.ring[i].done = make(chan struct{}, 1)
	}
	const most = 8 // more would only wait for the frame to take their work
	for i := range min(max(runtime.GOMAXPROCS(0)-1, 2), most) {
		w.running.Go(func() { work(w.queue, mesher, profile.NewTrack("Voxels "+strconv.Itoa(i+1))) })
	}
}

func work(queue <-chan *job, mesher Mesher, track *profile.Track) {
	b := &builder{mesher: mesher}
	for j := range queue {
		zone := track.Begin("generate")
		b.generate(j.source, j.column)
		zone.End()
		zone = track.Begin("mesh")
		b.mesh(j.source.blocks, j.column, &j.built)
		zone.End()
		j.done <- struct{}{}
	}
}

func (w *workers) busy() int { return w.asked - w.taken }

// ask needs fewer than maxJobs to be busy.
func (w *workers) ask(s *source, n *node) {
	j := &w.ring[w.asked%maxJobs]
	j.source, j.column, j.node, j.ticket = s, n.column, n, n.ticket
	w.asked++
	w.queue <- j
}

// take returns the oldest job once it is done, or nil. It is valid until the next ask.
func (w *workers) take(wait bool) *job {
	j := &w.ring[w.taken%maxJobs]
	if w.busy() == 0 || !wait && len(j.done) == 0 {
		return nil
	}
	<-j.done
	w.taken++
	return j
}

func (w *workers) stop() {
	if w.queue != nil {
		close(w.queue)
		w.running.Wait()
	}
}
