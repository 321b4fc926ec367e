package asset

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/internal/base/progress"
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
	from  *subscription // nil for a warning
}

// queue holds the jobs on their way from Import to Next. What was forgotten is
// dropped when it reaches the front, so that no operation searches a long list.
type queue struct {
	imports, reloads []*job // those that can start as soon as a worker is free
	running          []*job
	finished         []finished
	asked            int // jobs and warnings so far
	done, total      int
	idle             sync.Cond
	stopProgress     context.CancelFunc // ends the lines on standard error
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
	l.show(l.queue.enqueue(f.subscription, false))
	l.dispatch()
}

// Forget stops watching a file and drops its imports, finished or not.
func (l *Library) Forget(id ID) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.valid(id) || l.files[id].subscription == nil {
		return
	}
	if j := l.files[id].subscription.waiting; j != nil {
		j.waiting = nil
		l.queue.retire(j)
	}
	l.files[id].subscription = nil
}

// Next returns a finished import, if there is one. It neither blocks nor allocates.
func (l *Library) Next() (Result, bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for len(l.queue.finished) > 0 {
		if f := pop(&l.queue.finished); f.from == l.files[f.File].subscription {
			return f.Result, true
		}
	}
	return Result{}, false
}

func pop[T any](list *[]T) (first T) {
	first, (*list)[0] = (*list)[0], first // The list must not keep it alive.
	*list = (*list)[1:]
	return first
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
	p, sum := Progress{Done: q.done, Total: q.total}, float32(q.done)
	for _, j := range q.running {
		if j.shown {
			p.Name = cmp.Or(p.Name, l.files[j.id].name)
			sum += math.Float32frombits(j.part.Load())
		}
	}
	p.Fraction = sum / float32(q.total)
	return p
}

// describeProgress words a line for standard error. Built-in files are not worth one.
func (l *Library) describeProgress() string {
	p := l.Progress()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !slices.ContainsFunc(l.queue.running, func(j *job) bool { return j.shown && !strings.HasPrefix(l.files[j.id].path, BuiltinPrefix) }) {
		return ""
	}
	return fmt.Sprintf("importing %s, %.0f%% (%d of %d files done)", p.Name, 100*p.Fraction, p.Done, p.Total)
}

// enqueue returns the waiting job of a file, which it adds if there is none.
func (q *queue) enqueue(s *subscription, reload bool) *job {
	if s.waiting == nil {
		q.asked++
		s.waiting = &job{subscription: s, order: q.asked, reload: reload}
		q.admit(s)
	}
	s.waiting.reload = s.waiting.reload && reload
	return s.waiting
}

// admit lines up a file's waiting job, unless it must wait for the one that is running.
func (q *queue) admit(s *subscription) {
	switch j := s.waiting; {
	case j == nil || s.running != nil:
	case j.reload:
		q.reloads = append(q.reloads, j)
	default:
		q.imports = append(q.imports, j)
	}
}

// dispatch starts the jobs for which there is room. Reloads have a worker of
// their own, so that an edit does not wait behind large imports.
func (l *Library) dispatch() {
	l.start(&l.queue.imports, workers())
	l.start(&l.queue.reloads, workers()+1)
}

func (l *Library) start(line *[]*job, most int) {
	for q := &l.queue; len(*line) > 0 && len(q.running) < most && l.closed.Err() == nil; {
		if j := pop(line); j.waiting == j {
			j.waiting, j.running = nil, j
			q.running = append(q.running, j)
			go l.work(j, l.files[j.id].name, l.files[j.id].path, j.last)
		}
	}
}

func (l *Library) work(j *job, name, path string, last history) {
	zone := profile.NewTrack("Import").Begin(name)
	content, next, err := l.load(j, path, last)
	zone.End()

	l.mutex.Lock()
	defer l.mutex.Unlock()
	j.running, j.last = nil, next
	if (content != nil || err != nil) && l.files[j.id].subscription == j.subscription {
		l.queue.report(finished{Result{File: j.id, Content: content, Err: err}, j.order, j.subscription})
	}
	l.queue.running = slices.DeleteFunc(l.queue.running, func(other *job) bool { return other == j })
	l.queue.retire(j)
	l.queue.admit(j.subscription)
	l.dispatch()
	l.queue.idle.Broadcast()
}

func (q *queue) report(result finished) {
	at, _ := slices.BinarySearchFunc(q.finished, result.order, func(f finished, order int) int { return f.order - order })
	q.finished = slices.Insert(q.finished, at, result)
}

// show counts a job in the progress.
func (l *Library) show(j *job) {
	if j.shown {
		return
	}
	if l.queue.total == 0 {
		var batch context.Context
		batch, l.queue.stopProgress = context.WithCancel(l.closed)
		progress.Show(batch, os.Stderr, l.describeProgress)
	}
	j.shown = true
	l.queue.total++
}

// retire counts a job as done.
func (q *queue) retire(j *job) {
	if !j.shown {
		return
	}
	if q.done++; q.done == q.total {
		q.stopProgress()
		q.done, q.total = 0, 0
	}
}
