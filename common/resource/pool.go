// Package resource shares loaded values between their users. A [Pool] counts references,
// frees a value with its last user, and rebuilds it when what it was made from changes.
//
// It is for the frame goroutine only.
package resource

import (
	"iter"
	"maps"
	"slices"

	"github.com/cairn/cairn/common/notice"
)

// Pool holds one value for each key that somebody is using.
type Pool[K comparable, T any] struct {
	// Build makes a key's value, calling Need for whatever it is made from.
	Build func(key K, needs *Needs) (T, error)
	Free  func(key K, value T) // optional

	Requests, Builds uint64 // how many calls of Acquire there have been, and how many values have been made

	handles map[K]*Handle[K, T]
	failed  []*Handle[K, T] // not yet reported
}

// Handle is a counted reference to a value in a pool. Keep the handle and read
// Value when you need it: it is zero until its file is in, and changes with it.
type Handle[K comparable, T any] struct {
	Key   K
	Value T
	Users int
	Err   error // why the latest attempt at Value failed

	pool    *Pool[K, T]
	needs   Needs
	changed bool // Value is new since the pools were last refreshed
}

// Needs are the handles that a value was made from, which it keeps alive.
type Needs []dependency

type dependency interface {
	Release()
	Changed() bool
}

// Need acquires a handle on behalf of a value that is being built.
func Need[K comparable, T any](needs *Needs, pool *Pool[K, T], key K) *Handle[K, T] {
	h := pool.Acquire(key)
	*needs = append(*needs, h)
	return h
}

// Acquire returns the handle for a key, with one more user. Only the first
// request builds anything; the others cost a map lookup.
func (p *Pool[K, T]) Acquire(key K) *Handle[K, T] {
	p.Requests++
	h := p.handles[key]
	if h == nil {
		if p.handles == nil {
			p.handles = map[K]*Handle[K, T]{}
		}
		h = &Handle[K, T]{Key: key, pool: p}
		p.handles[key] = h
		h.build()
	}
	h.Users++
	return h
}

// Release gives up one use. The last frees the value, and releases what it was made from.
func (h *Handle[K, T]) Release() {
	if h.Users == 0 {
		panic("resource: a handle was released more often than it was acquired; was one component's value given to two entities?")
	}
	h.Users--
	if h.Users == 0 {
		delete(h.pool.handles, h.Key)
		h.free()
	}
}

// Release gives up every handle in the list.
func (n *Needs) Release() {
	for _, need := range *n {
		need.Release()
	}
	*n = nil
}

// Replace gives the handle a new value from outside. After any number of these, call Refresh on
// every pool that may have made something from an old value, and last on the handle's own pool.
func (h *Handle[K, T]) Replace(value T) { h.Value, h.changed = value, true }

// Lookup returns the handle for a key without counting a use, or nil if nobody holds one.
func (p *Pool[K, T]) Lookup(key K) *Handle[K, T] { return p.handles[key] }

// All yields the handles that are in use, in no fixed order.
func (p *Pool[K, T]) All() iter.Seq2[K, *Handle[K, T]] { return maps.All(p.handles) }

// Changed reports whether what is made from this handle is out of date.
func (h *Handle[K, T]) Changed() bool { return h.changed }

// Refresh rebuilds each value that was made from something that has changed.
func (p *Pool[K, T]) Refresh() {
	for _, h := range p.handles {
		h.changed = slices.ContainsFunc(h.needs, dependency.Changed) && h.build()
	}
}

// Report prints why builds have failed, for those that somebody still wants. A
// mesh that has left its file fails, but a frame later its entity has gone too.
func (p *Pool[K, T]) Report() {
	for _, h := range p.failed {
		if h.Users > 0 && h.Err != nil {
			notice.Error(h.Err)
		}
	}
	p.failed = nil
}

// build makes the new value before it lets go of the old. So a failure loses
// nothing, and what both are made from is never freed in between.
func (h *Handle[K, T]) build() bool {
	if h.pool.Build == nil {
		return false
	}
	var needs Needs
	value, err := h.pool.Build(h.Key, &needs)
	if h.Err = err; err != nil {
		h.pool.failed = append(h.pool.failed, h)
		h.needs = append(h.needs, needs...) // to try again when they change
		return false
	}
	h.pool.Builds++
	if h.Users > 0 { // there is an old one
		h.free()
	}
	h.Value, h.needs = value, needs
	return true
}

func (h *Handle[K, T]) free() {
	if h.pool.Free != nil {
		h.pool.Free(h.Key, h.Value)
	}
	h.needs.Release()
}
