package main

import (
	"slices"

	"github.com/cairn/cairn/common/notice"
)

// Pool is a reference-counted cache: it holds one value for each key that is in use.
type Pool[K comparable, T any] struct {
	// Build makes the value for a key. It calls Need for each asset that the value depends on.
	Build func(key K, needs *Needs) (T, error)
	Free  func(key K, value T) // Free may be nil.

	Requests, Builds uint64

	handles map[K]*Handle[K, T]
	failed  []*Handle[K, T] // These handles failed to build, and Report has not yet printed why.
}

// Handle is a counted reference to a value in a pool. Keep the handle and read Value each time you
// need it, because Value is zero until its file has loaded, and is replaced when the file changes.
type Handle[K comparable, T any] struct {
	Key   K
	Value T
	Users int
	Err   error // Err says why the latest build of Value failed.

	pool    *Pool[K, T]
	needs   Needs
	changed bool // Value has been replaced, so the values that depend on it must be rebuilt.
}

// Needs lists the handles that a value depends on. The value holds a reference to each, which keeps them loaded.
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

// Acquire returns the handle for a key, and adds one to its reference count.
// Only the first request builds the value. Later requests cost a map lookup.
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

// Release drops one reference. Dropping the last reference frees the value and releases its dependencies.
func (h *Handle[K, T]) Release() {
	h.Users--
	if h.Users == 0 {
		delete(h.pool.handles, h.Key)
		h.free()
	}
}

// Changed reports whether the values that depend on this handle are out of date.
func (h *Handle[K, T]) Changed() bool { return h.changed }

// Refresh rebuilds each value that has a changed dependency.
func (p *Pool[K, T]) Refresh() {
	for _, h := range p.handles {
		h.changed = slices.ContainsFunc(h.needs, dependency.Changed) && h.build()
	}
}

// Report prints the errors of failed builds whose handles are still in use. A mesh that was deleted from
// its file fails to build, but its entity is removed before the next Report, so no error is printed.
func (p *Pool[K, T]) Report() {
	for _, h := range p.failed {
		if h.Users > 0 && h.Err != nil {
			notice.Error(h.Err)
		}
	}
	p.failed = nil
}

// build makes the new value before it frees the old one. So a failed build keeps the old
// value, and dependencies that both values use stay loaded throughout.
func (h *Handle[K, T]) build() bool {
	if h.pool.Build == nil {
		return false
	}
	var needs Needs
	value, err := h.pool.Build(h.Key, &needs)
	h.Err = err
	if err != nil {
		h.pool.failed = append(h.pool.failed, h)
		h.needs = append(h.needs, needs...) // Keep the dependencies, so that a change to one retries the build.
		return false
	}
	h.pool.Builds++
	if h.Users > 0 { // This is a rebuild, so free the old value.
		h.free()
	}
	h.Value, h.needs = value, needs
	return true
}

func (h *Handle[K, T]) free() {
	if h.pool.Free != nil {
		h.pool.Free(h.Key, h.Value)
	}
	for _, need := range h.needs {
		need.Release()
	}
}
