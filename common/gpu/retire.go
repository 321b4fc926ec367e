package gpu

import (
	"math"
	"slices"
)

// retirement delays freeing an object until the GPU cannot be using it.
//
// The frames of all windows are numbered in the order of their submission. There is one
// queue, so the fence of any frame proves that all earlier ones have finished too, and a
// window that stops drawing holds nothing back. What is retired while frame n is recorded,
// or about to be, may be used by that frame, and by one frame of each other window.
type retirement struct {
	frame     uint64 // the number of the next frame to be submitted
	recording bool   // that frame has begun
	others    uint64 // how many windows there are, less one
	waiting   []retiree
}

type retiree struct {
	frame uint64
	free  func()
}

func (r *retirement) add(free func()) {
	r.waiting = append(r.waiting, retiree{r.frame + r.others, free})
}

// finished frees what was waiting for the first count frames.
func (r *retirement) finished(count uint64) {
	done := 0
	for ; done < len(r.waiting) && r.waiting[done].frame < count; done++ {
		r.waiting[done].free()
	}
	r.waiting = slices.Delete(r.waiting, 0, done)
}

// idle frees all that the frame being recorded, if there is one, cannot refer to.
func (r *retirement) idle() {
	if r.recording {
		r.finished(r.frame)
	} else {
		r.finished(math.MaxUint64)
	}
}

// Destroyer is anything that holds GPU objects.
type Destroyer interface{ Destroy() }

// Owned is a list of things to destroy together. The zero value is empty.
type Owned struct{ list []Destroyer }

// Add puts things on the list.
func (o *Owned) Add(things ...Destroyer) { o.list = append(o.list, things...) }

// Destroy destroys everything on the list, newest first, and empties it.
func (o *Owned) Destroy() {
	for _, thing := range slices.Backward(o.list) {
		thing.Destroy()
	}
	o.list = nil
}
