package engine

import (
	"errors"
	"slices"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/resource"
)

// UploadBudget is how many bytes of meshes and pictures a frame may upload, with [Options.Streaming].
const UploadBudget = 4 << 20

const (
	// reserveBytes of the budget are kept from the queue, so that a small asset need not wait behind a large one.
	reserveBytes = 1 << 20
	// setupBytes is what each asset costs besides its data, since making an object takes about as long as copying that much.
	setupBytes = 32 << 10
)

// streamer spreads the making of GPU assets over frames.
type streamer struct {
	wait   bool // Every job runs to its end at once, whatever the budget.
	budget int  // the bytes that this frame has left
	queue  []*jobGroup
}

// jobGroup holds the queued jobs of one file. Their results are published together, so that a model does not appear part by part.
type jobGroup struct {
	file asset.ID
	jobs []job
	done int // how many of the jobs are done
}

type job interface {
	// advance does as much as the streamer allows, and reports whether the job is done.
	advance(s *streamer) bool
	publish()
	discard()
}

// add does a job at once if the budget allows, and otherwise queues the rest of it.
func (s *streamer) add(file asset.ID, j job) {
	if j.advance(s) {
		j.publish()
		return
	}
	if len(s.queue) == 0 || s.queue[len(s.queue)-1].file != file {
		s.queue = append(s.queue, &jobGroup{file: file})
	}
	last := s.queue[len(s.queue)-1]
	last.jobs = append(last.jobs, j)
}

// startFrame renews the budget, and spends it on the queue.
func (s *streamer) startFrame() {
	s.budget = UploadBudget - reserveBytes
	s.run()
	s.budget += reserveBytes
}

// finish does all that is queued, and reports whether there was anything.
func (s *streamer) finish() bool {
	busy, before := len(s.queue) > 0, s.wait
	s.wait = true
	s.run()
	s.wait = before
	return busy
}

func (s *streamer) run() {
	if len(s.queue) == 0 {
		return
	}
	defer profile.Begin("stream assets").End()
	s.queue = slices.DeleteFunc(s.queue, func(g *jobGroup) bool {
		for ; g.done < len(g.jobs); g.done++ {
			if !g.jobs[g.done].advance(s) {
				return false
			}
		}
		for _, j := range g.jobs {
			j.publish()
		}
		return true
	})
}

func (s *streamer) affords(bytes int) bool { return s.wait || bytes <= s.budget }

func (s *streamer) close() {
	for _, g := range s.queue {
		for _, j := range g.jobs {
			j.discard()
		}
	}
	s.queue = nil
}

// planner makes a value and the pieces that fill it. Unless it is told to wait, it may
// return [resource.ErrPending] while a worker is busy, and is then called again in a later frame.
type planner[T any] func(wait bool) (T, []gpu.Piece, error)

// assetJob makes the value of one handle.
type assetJob[K comparable, T gpu.Destroyer] struct {
	handle *resource.Handle[K, T]
	plan   planner[T]

	value  T
	pieces []gpu.Piece // those that are not copied yet
	err    error       // It is ErrPending until the plan is made.
}

func (j *assetJob[K, T]) advance(s *streamer) bool {
	if j.handle.Users == 0 {
		return true
	}
	if errors.Is(j.err, resource.ErrPending) {
		if !s.affords(setupBytes) {
			return false
		}
		if j.value, j.pieces, j.err = j.plan(s.wait); errors.Is(j.err, resource.ErrPending) {
			return false
		}
		s.budget -= setupBytes
	}
	for ; j.err == nil && len(j.pieces) > 0; j.pieces = j.pieces[1:] {
		if !s.affords(j.pieces[0].Bytes) {
			return false
		}
		s.budget -= j.pieces[0].Bytes
		j.err = j.pieces[0].Copy()
	}
	j.plan, j.pieces = nil, nil // They hold the decoded pixels.
	return true
}

func (j *assetJob[K, T]) publish() {
	if j.err != nil || j.handle.Users == 0 {
		j.discard()
		j.value = *new(T)
	}
	if j.handle.Users > 0 {
		j.handle.Err = j.err
		j.handle.Replace(j.value)
	}
}

func (j *assetJob[K, T]) discard() { j.value.Destroy() }

// task is work that a goroutine of its own does once.
type task[T any] struct {
	work func() (T, error)

	done  chan struct{}
	value T
	err   error
}

// result starts the work if need be. Unless it is told to wait, it returns [resource.ErrPending] until the work is done.
func (t *task[T]) result(wait bool) (value T, err error) {
	if t.done == nil {
		t.done = make(chan struct{})
		go func() {
			t.value, t.err = t.work()
			close(t.done)
		}()
	}
	if wait {
		<-t.done
	}
	select {
	case <-t.done:
		return t.value, t.err
	default:
		return value, resource.ErrPending
	}
}
