// Package resource shares loaded values between their users. A [Pool] counts references,
// frees a value with its last user, and rebuilds it when what it was made from changes.
//
// It is for the frame goroutine only.
package resource

import (
	"errors"
	"iter"
	"maps"
	"slices"

	"github.com/cairn/cairn/common/notice"
)

// ErrPending is what Build returns while something that the value needs is still on its way.
// As with any error, the old value stays and a change to a dependency retries the build, but nothing is reported.
var ErrPending = errors.New("it is still loading")

// Pool is a reference-counted cache: it holds one value for each key that is in use.
type Pool[K comparable, T any] struct {
	// Build makes the value for a key. It calls Need for each asset that the value depends on.
	Build func(key K, needs *Needs) (T, error)
	Free  func(key K, value T) // Free may be nil.
	Bytes func(value T) uint64 // Bytes gives a value's size, for BytesSaved. It may be nil.

	Requests, Builds uint64 // how many calls of Acquire there have been, and how many values have been made
	BytesSaved       uint64 // how much more memory one copy for each user would take now

	handles map[K]*Handle[K, T]
	stale   []*Handle[K, T] // A dependency of each of these handles has changed.
	failed  []*Handle[K, T] // These handles failed to build, and Report has not yet printed why.
}

// Handle is a counted reference to a value in a pool. Keep the handle and read Value each time you
// need it, because Value is zero until its file has loaded, and is replaced when the file changes.
type Handle[K comparable, T any] struct {
	Key   K
	Value T
	Users int
	Err   error // Err says why the latest build of Value failed.

	pool       *Pool[K, T]
	version    *version
	needs      Needs              // Value was built from these.
	retry      Needs              // The latest build failed with these, so a change to one retries it.
	dependents map[dependent]bool // the handles whose values were built from this one
	stale      bool
	bytes      uint64
}

// version counts the users of one of a handle's values: the handle itself, and the values that were built from it.
// A material whose rebuild fails still points at its old texture, so that texture must outlast its own replacement.
type version struct {
	users int
	free  func() // It is set when the handle lets go of the value.
}

func (v *version) release() {
	if v.users--; v.users == 0 {
		v.free()
	}
}

// Needs lists the handles that a value depends on. The value holds a reference to each, which keeps them loaded.
type Needs []need

type need struct {
	handle  dependency
	version *version
}

type dependency interface {
	Release()
	setDependent(d dependent, depends bool)
}

type dependent interface{ markStale() }

// Need acquires a handle on behalf of a value that is being built.
func Need[K comparable, T any](needs *Needs, pool *Pool[K, T], key K) *Handle[K, T] {
	h := pool.Acquire(key)
	h.version.users++
	*needs = append(*needs, need{h, h.version})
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
		h = &Handle[K, T]{Key: key, pool: p, version: &version{users: 1}}
		p.handles[key] = h
		h.build()
	}
	if h.Users > 0 {
		p.BytesSaved += h.bytes
	}
	h.Users++
	return h
}

// Release drops one reference. Dropping the last reference frees the value and releases its dependencies.
func (h *Handle[K, T]) Release() {
	if h.Users == 0 {
		panic("resource: a handle was released more often than it was acquired; was one component's value given to two entities?")
	}
	h.Users--
	if h.Users > 0 {
		h.pool.BytesSaved -= h.bytes
		return
	}
	delete(h.pool.handles, h.Key)
	h.stopListening()
	h.retire()
}

// Release gives up every handle in the list.
func (n *Needs) Release() {
	for _, need := range *n {
		need.version.release()
		need.handle.Release()
	}
	*n = nil
}

// Replace gives the handle a new value from outside. After any number of these, call Refresh on
// every pool that may have made something from an old value, each after the pools that it depends on.
func (h *Handle[K, T]) Replace(value T) {
	h.Value = value
	if p := h.pool; p.Bytes != nil {
		copies, bytes := uint64(max(h.Users-1, 0)), p.Bytes(value)
		p.BytesSaved = p.BytesSaved - copies*h.bytes + copies*bytes
		h.bytes = bytes
	}
	h.markDependents()
}

func (h *Handle[K, T]) markDependents() {
	for d := range h.dependents {
		d.markStale()
	}
}

func (h *Handle[K, T]) markStale() {
	if !h.stale {
		h.stale, h.pool.stale = true, append(h.pool.stale, h)
	}
}

func (h *Handle[K, T]) setDependent(d dependent, depends bool) {
	switch {
	case !depends:
		delete(h.dependents, d)
	case h.dependents == nil:
		h.dependents = map[dependent]bool{d: true}
	default:
		h.dependents[d] = true
	}
}

// Lookup returns the handle for a key without counting a use, or nil if nobody holds one.
func (p *Pool[K, T]) Lookup(key K) *Handle[K, T] { return p.handles[key] }

// All yields the handles that are in use, in no fixed order.
func (p *Pool[K, T]) All() iter.Seq2[K, *Handle[K, T]] { return maps.All(p.handles) }

// Pending reports whether the latest build returned [ErrPending].
func (h *Handle[K, T]) Pending() bool { return errors.Is(h.Err, ErrPending) }

// Refresh rebuilds each value that has a changed dependency, and visits no other.
func (p *Pool[K, T]) Refresh() {
	for i := 0; i < len(p.stale); i++ { // One build may make another value of this pool stale.
		h := p.stale[i]
		if h.Users > 0 {
			h.build()
		}
		h.stale = false
	}
	p.stale = nil
}

// Report prints the errors of failed builds whose handles are still in use. A mesh that was deleted from
// its file fails to build, but its entity is removed before the next Report, so no error is printed.
func (p *Pool[K, T]) Report() {
	for _, h := range p.failed {
		if h.Users > 0 && h.Err != nil && !h.Pending() {
			notice.Error(h.Err)
		}
	}
	p.failed = nil
}

// build makes the new value before it frees the old one. So a failed build keeps the old
// value, and dependencies that both values use stay loaded throughout.
func (h *Handle[K, T]) build() {
	if h.pool.Build == nil {
		return
	}
	var needs Needs
	value, err := h.pool.Build(h.Key, &needs)
	waitIsOver := h.Pending() && !errors.Is(err, ErrPending)
	h.Err = err
	h.stopListening()
	for _, need := range needs {
		need.handle.setDependent(h, true)
	}
	if err != nil {
		h.retry, h.pool.failed = needs, append(h.pool.failed, h)
		if waitIsOver { // A dependent may be waiting for this value.
			h.markDependents()
		}
		return
	}
	h.pool.Builds++
	if h.Users > 0 { // This is a rebuild.
		h.retire()
	}
	h.needs = needs
	h.Replace(value)
}

// stopListening keeps changes from marking the handle stale, and releases the dependencies of a failed build.
func (h *Handle[K, T]) stopListening() {
	for _, need := range slices.Concat(h.needs, h.retry) {
		need.handle.setDependent(h, false)
	}
	h.retry.Release()
}

// retire frees the present value, as soon as no other value that was built from it is left.
func (h *Handle[K, T]) retire() {
	old, value, needs := h.version, h.Value, h.needs
	old.free = func() {
		if h.pool.Free != nil {
			h.pool.Free(h.Key, value)
		}
		needs.Release()
	}
	h.version = &version{users: 1}
	old.release()
}
