package voxel

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/block"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/suballoc"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/vk"
)

// Config is what a [World] is made from.
type Config struct {
	Mesher    Mesher
	PoolBytes uint64 // the size of the buffer that holds all geometry
	Assets    string // the folder of the user's block scripts and textures, or ""
	Watch     bool   // reload those when they change. An error in them is then a notice, and no failure
}

// World streams a landscape. Make one with [Open].
type World struct {
	// Range may be changed at any time. Its Far shrinks by itself when the pool is full.
	Range Range

	config   Config
	blocks   *block.Set
	reloads  <-chan block.Loaded
	unwatch  context.CancelFunc
	settings Settings // a copy of those that source was made from
	source   *source  // nil while there is no landscape
	warned   map[string]bool
	probe    grid

	tree    quadtree
	workers workers
	tickets uint64
	replan  bool
	shrunk  bool // and that has not been said yet
	changed bool // the table has, since the last Send

	viewer   *Viewer // This viewer streams the world itself, and not a copy.
	reported int     // The latest Update reported this many of the tree's changes.
}

// Open loads the blocks. Nothing is generated before the first Update with a landscape.
func Open(config Config) (*World, error) {
	w := &World{config: config, warned: map[string]bool{}, tree: quadtree{roots: map[tile]*root{}, pool: pool{spans: suballoc.New(config.PoolBytes)}}}
	var (
		ctx   context.Context
		first block.Loaded
	)
	ctx, w.unwatch = context.WithCancel(context.Background())
	if !config.Watch {
		first.Set, first.Err = block.Load(config.Assets)
	} else if first, w.reloads = block.Watch(ctx, config.Assets); first.Err != nil {
		notice.Error(first.Err)
		first.Set, first.Err = block.Load("")
	}
	if w.blocks = first.Set; first.Err != nil {
		w.Close()
		return nil, first.Err
	}
	return w, nil
}

// Close stops the workers and the watching.
func (w *World) Close() {
	w.unwatch()
	w.workers.stop()
}

// Blocks returns the blocks that the chunks are made of. It is another set after a reload.
func (w *World) Blocks() *block.Set { return w.blocks }

// Active reports whether the latest Update had a landscape.
func (w *World) Active() bool { return w.source != nil }

// PoolBytes returns the size that the buffer given to Send must have.
func (w *World) PoolBytes() uint64 { return w.config.PoolBytes }

// Chunks returns what to draw, from near to far. It is valid until the next Update.
func (w *World) Chunks() []Chunk { return w.tree.table }

// Changes returns the boxes of the chunks that the latest Update may have shown, hidden or replaced.
func (w *World) Changes() []geom.Box { return w.tree.changes }

// Update brings the chunks in line with the settings and the eye. It takes what the workers have
// finished, and gives them what is missing, nearest first. With wait it goes on until nothing is.
// While nothing changes it allocates nothing.
func (w *World) Update(settings *Settings, eye mgl32.Vec3, wait bool) {
	defer profile.Begin("stream chunks").End()
	w.tree.changes = slices.Delete(w.tree.changes, 0, w.reported)
	defer func() { w.reported = len(w.tree.changes) }()
	if w.track(settings); !w.Active() {
		return
	}
	if w.workers.queue == nil {
		w.workers.start(w.config.Mesher)
	}
	w.moveTo(eye)
	if !wait && len(w.tree.pool.words)*wordBytes > maxUnsentBytes {
		return
	}
	for again := true; again; again = wait && w.workers.busy() > 0 {
		w.collect(wait)
		if w.replan || w.tree.turnsOwed > 0 {
			w.tree.plan(w.Range, wait)
			w.replan, w.changed = false, true
		}
		w.dispatch()
	}
	if w.shrunk && w.workers.busy() == 0 {
		w.shrunk = false
		notice.Warn(fmt.Sprintf("the chunk pool of %g MB is full, so the view distance is now %d blocks", float64(w.config.PoolBytes)/1e6, w.Range.Far))
	}
}

// track takes in the settings and any reloaded blocks, and drops or outdates the chunks that they affect.
func (w *World) track(settings *Settings) {
	w.takeReload()
	if settings.Enabled {
		w.follow(settings)
	} else {
		w.tree.clear()
		w.source = nil
	}
}

// maxUnsentBytes pauses streaming while no frames are drawn, as in a minimised window.
const maxUnsentBytes = 64 << 20

func (w *World) takeReload() {
	select {
	case loaded := <-w.reloads:
		if loaded.Err != nil {
			notice.Error(loaded.Err) // and the old blocks stay
			return
		}
		w.blocks = loaded.Set
		notice.Info("reloaded the blocks")
	default:
	}
}

// moveTo ignores a small move, or every frame would make a new plan.
func (w *World) moveTo(eye mgl32.Vec3) {
	const slack = Size / 2
	at, moved := blockAt(eye), 0
	for axis := range at {
		moved = max(moved, at[axis]-w.tree.eye[axis], w.tree.eye[axis]-at[axis])
	}
	if moved >= slack || w.tree.reach != w.Range || len(w.tree.roots) == 0 {
		w.tree.eye, w.tree.turnsOwed = at, turns
	}
}

// blockAt returns the block that holds a point. Far outside the world it returns one less far outside.
func blockAt(point mgl32.Vec3) (at Position) {
	for axis, value := range point.Sub(Position{}.Corner()) {
		at[axis] = int(math.Floor(float64(mgl32.Clamp(value, -2*extent, 2*extent))))
	}
	return at
}

func (w *World) collect(wait bool) {
	defer profile.Begin("collect").End()
	full := false
	for j := w.workers.take(wait); j != nil; j = w.workers.take(wait) {
		if j.node.ticket == j.ticket {
			full, w.replan = !w.tree.load(j.node, &j.built) || full, true
		}
	}
	if full {
		w.shrink()
	}
}

// shrink draws the horizon in to a little short of the furthest chunk, which frees that and its like.
func (w *World) shrink() {
	furthest := 0
	for _, chunk := range w.tree.table {
		furthest = max(furthest, w.tree.distance(column{x: int(chunk.Origin.X()), z: int(chunk.Origin.Z())}))
	}
	if furthest > 0 {
		w.Range.Far = min(w.Range.Far, int(math.Sqrt(float64(furthest)))+rootWidth)
	}
	w.Range.Far, w.shrunk = w.Range.Far*7/8, true
}

func (w *World) dispatch() {
	defer profile.Begin("dispatch").End()
	wishes := w.tree.wishes
	count := min(len(wishes), maxJobs-w.workers.busy())
	for _, wish := range wishes[:count] {
		w.tickets++
		wish.node.ticket = w.tickets
		w.workers.ask(w.source, wish.node)
	}
	w.tree.wishes = wishes[:copy(wishes, wishes[count:])]
}

// Unsent reports whether the chunks have changed since the last Send.
func (w *World) Unsent() bool { return w.changed }

// Send records the copies that bring two buffers up to date: the pool, and a table that has
// room for [World.Chunks]. The barriers before and after are the caller's.
func (w *World) Send(device *gpu.Device, cmd vk.CommandBuffer, pool, table *gpu.Buffer) error {
	w.changed = false
	if err := w.tree.pool.send(device, cmd, pool); err != nil {
		return err
	}
	return table.Update(cmd, 0, gpu.SliceBytes(w.tree.table))
}

// Stats are counts of what a world holds.
type Stats struct {
	Near, Far int         // chunks with something opaque
	Words     [Layers]int // in all chunks
	Waiting   int         // columns that are being built, or are next
	PoolUsed  uint64      // bytes
}

// Stats counts the chunks that are drawn.
func (w *World) Stats() Stats {
	s := Stats{Waiting: w.workers.busy() + len(w.tree.wishes), PoolUsed: w.tree.pool.spans.Used()}
	for i := range w.tree.table {
		counts := &w.tree.table[i].Counts
		s.Near, s.Far = s.Near+int(min(counts[Faces], 1)), s.Far+int(min(counts[Points], 1))
		for layer, count := range counts {
			s.Words[layer] += int(count)
		}
	}
	return s
}
