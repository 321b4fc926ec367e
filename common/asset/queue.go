package asset

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cairn/cairn/common/profile"
)

// workers returns how many imports run at once.
func workers() int {
	const most = 4 // each may hold gigabytes
	return min(runtime.GOMAXPROCS(0), most)
}

// Result is a finished import, or a warning about the assets folder, which has only Err.
type Result struct {
	File    ID
	Content *Content // nil if Err is not
	Err     error    // one line that names the file
}

// Progress describes the imports since the library was last idle.
type Progress struct {
	Done, Total int
	Name        string  // of a file that is being imported
	Fraction    float32 // of the whole batch, from 0 to 1
}

// subscription is the life of a file from Import to Forget.
type subscription struct {
	id      ID
	waiting *job // at most one job waits and one runs, which keeps a file's results in order
	running *job
	last    history
	suspect suspect // belongs to the watcher
}

// job is one import.
type job struct {
	*subscription
	order  int
	reload bool          // nobody asked: the file may have changed
	shown  bool          // it counts in Progress
	part   atomic.Uint32 // the bits of the fraction that is done
}

func (j *job) advance(fraction float32) { j.part.Store(math.Float32bits(fraction)) }

type finished struct {
	Result
	order int
}

// queue holds the jobs on their way from Import to Next.
type queue struct {
	waiting, running []*job
	finished         []finished
	asked            int // jobs and warnings so far
	done, total      int
	idle             sync.Cond
}

// Import reads a file on another goroutine, and hands it to [Library.Next].
// With [Config.Watch] it does so again whenever the file or one of its side
// files changes or appears, until [Library.Forget].
func (l *Library) Import(id ID) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.valid(id) {
		return
	}
	f := l.files[id]
	if f.subscription == nil {
		f.subscription = &subscription{id: id}
	}
	j := l.enqueue(f.subscription)
	j.reload = false
	l.queue.show(j)
	l.dispatch()
}

// Forget stops watching a file and drops its imports, finished or not.
func (l *Library) Forget(id ID) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.valid(id) || l.files[id].subscription == nil {
		return
	}
	q := &l.queue
	if j := l.files[id].subscription.waiting; j != nil {
		q.retire(&q.waiting, j)
	}
	q.finished = slices.DeleteFunc(q.finished, func(f finished) bool { return f.File == id })
	l.files[id].subscription = nil
}

// Next returns a finished import, if there is one. It neither blocks nor allocates.
func (l *Library) Next() (Result, bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	q := &l.queue
	if len(q.finished) == 0 {
		return Result{}, false
	}
	result := q.finished[0].Result
	q.finished[0], q.finished = finished{}, q.finished[1:]
	return result, true
}

// Wait returns when every import has finished. [Library.Next] then gives them
// in the order in which they were asked for.
func (l *Library) Wait() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for len(l.queue.running) > 0 {
		l.queue.idle.Wait()
	}
}

// Progress says how far the imports have come. It is zero when there are none.
func (l *Library) Progress() Progress {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	q := &l.queue
	if q.total == 0 {
		return Progress{}
	}
	progress, sum := Progress{Done: q.done, Total: q.total}, float32(q.done)
	for _, j := range q.running {
		if j.shown {
			progress.Name = cmp.Or(progress.Name, l.files[j.id].name)
			sum += math.Float32frombits(j.part.Load())
		}
	}
	progress.Fraction = sum / float32(q.total)
	return progress
}

// enqueue returns the waiting job of a file, which is a reload if it is new.
func (l *Library) enqueue(s *subscription) *job {
	if q := &l.queue; s.waiting == nil {
		q.asked++
		s.waiting = &job{subscription: s, order: q.asked, reload: true}
		q.waiting = append(q.waiting, s.waiting)
	}
	return s.waiting
}

// dispatch starts the jobs for which there is room. Reloads have a worker of
// their own, so that an edit does not wait behind large imports.
func (l *Library) dispatch() {
	q := &l.queue
	limit := workers()
	q.waiting = slices.DeleteFunc(q.waiting, func(j *job) bool {
		room := len(q.running) < limit || j.reload && len(q.running) == limit
		if !room || j.running != nil || l.closed.Err() != nil {
			return false
		}
		j.waiting, j.running = nil, j
		q.running = append(q.running, j)
		go l.work(j, l.files[j.id].name, l.files[j.id].path, j.last)
		return true
	})
}

func (l *Library) work(j *job, name, path string, last history) {
	zone := profile.NewTrack("Import").Begin(name)
	content, next, err := l.load(j, path, last)
	zone.End()

	l.mutex.Lock()
	defer l.mutex.Unlock()
	j.running, j.last = nil, next
	if (content != nil || err != nil) && l.files[j.id].subscription == j.subscription {
		l.queue.report(Result{File: j.id, Content: content, Err: err}, j.order)
	}
	l.queue.retire(&l.queue.running, j)
	l.dispatch()
	l.queue.idle.Broadcast()
}

func (q *queue) report(result Result, order int) {
	at, _ := slices.BinarySearchFunc(q.finished, order, func(f finished, order int) int { return f.order - order })
	q.finished = slices.Insert(q.finished, at, finished{result, order})
}

func (q *queue) show(j *job) {
	if !j.shown {
		j.shown = true
		q.total++
	}
}

// retire takes a job off its list and counts it as done.
func (q *queue) retire(list *[]*job, j *job) {
	*list = slices.DeleteFunc(*list, func(other *job) bool { return other == j })
	if j.shown {
		q.done++
	}
	if q.done == q.total {
		q.done, q.total = 0, 0
	}
}
