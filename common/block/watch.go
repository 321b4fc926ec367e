package block

import (
	"context"
	"slices"
	"time"

	"github.com/cairn/cairn/internal/base/watch"
)

// pause is the time between two looks at the disk.
const pause = 200 * time.Millisecond

// Loaded is the outcome of one [Load].
type Loaded struct {
	Set *Set
	Err error
}

// Watch loads an assets folder's blocks now, and again on another goroutine whenever
// a script or one of its textures has changed and come to rest, until ctx is done.
func Watch(ctx context.Context, assets string) (first Loaded, later <-chan Loaded) {
	set, in, err := load(assets)
	results := make(chan Loaded)
	if assets != "" {
		go follow(ctx, in, results)
	}
	return Loaded{set, err}, results
}

func follow(ctx context.Context, in inputs, results chan<- Loaded) {
	for before, ticks := in.stamps, time.Tick(pause); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		now := in.look()
		settled := slices.EqualFunc(before, now, watch.Stamp.Same)
		if before = now; !settled || slices.EqualFunc(in.stamps, now, watch.Stamp.Same) {
			continue
		}
		var result Loaded
		result.Set, in, result.Err = load(in.assets)
		select {
		case <-ctx.Done():
		case results <- result:
		}
	}
}
