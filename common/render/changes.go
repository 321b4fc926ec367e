package render

import (
	"sync/atomic"

	"github.com/cairn/cairn/common/geom"
)

// maxChanges is how many boxes a frame keeps. Beyond that, testing them would cost more than it could save.
const maxChanges = 2048

// Changes says where shadow casters have come, gone, moved or changed shape since a view's previous frame.
// A shadow map that is kept from frame to frame needs drawing again only there.
type Changes struct {
	Everywhere bool
	Boxes      []geom.Box // in world space
}

// Add notes a change within a box.
func (c *Changes) Add(box geom.Box) {
	if len(c.Boxes) < maxChanges {
		c.Boxes = append(c.Boxes, box)
	} else {
		c.Everywhere = true
	}
}

// keptVersions is how many frames a view may skip and still learn what has changed. After a longer pause it draws all its shadows again.
const keptVersions = 16

// changeLog gathers the boxes of the casters that change between two calls of [Batches.Refresh].
type changeLog struct {
	pending [maxChanges]geom.Box
	count   atomic.Int32 // It exceeds maxChanges if some boxes did not fit.

	recent  [keptVersions]changeSet // What version n changed is at n % keptVersions.
	version uint64                  // how many commits have found a change
}

// changeSet is what one version changed. Its count exceeds maxChanges if some boxes did not fit.
type changeSet struct {
	boxes [maxChanges]geom.Box
	count int
}

// note adds an instance's present box. Several goroutines may call it at once.
func (l *changeLog) note(batch *Batch, index int) {
	if batch.CastsShadow && batch.mesh != nil && l.count.Load() <= maxChanges {
		if n := l.count.Add(1); n <= maxChanges {
			l.pending[n-1] = batch.Bounds(index)
		}
	}
}

func (l *changeLog) noteAll(batch *Batch) {
	for i := range min(len(batch.Instances), maxChanges+1) {
		l.note(batch, i)
	}
}

func (l *changeLog) commit() {
	if count := l.count.Swap(0); count > 0 {
		l.version++
		latest := &l.recent[l.version%keptVersions]
		latest.count = int(count)
		copy(latest.boxes[:], l.pending[:min(count, maxChanges)])
	}
}

// collectChanges starts this frame's Changes with those of the scene's meshes.
func (v *View) collectChanges() {
	log, c := &v.List.Batches.changes, &v.Changes
	reloads := v.Device.ShaderReloads()
	c.Everywhere, c.Boxes = log.version-v.changesVersion > keptVersions || reloads != v.shaderReloads, c.Boxes[:0]
	for version := v.changesVersion + 1; version <= log.version && !c.Everywhere; version++ {
		missed := &log.recent[version%keptVersions]
		c.Everywhere = len(c.Boxes)+missed.count > maxChanges
		if !c.Everywhere {
			c.Boxes = append(c.Boxes, missed.boxes[:missed.count]...)
		}
	}
	v.changesVersion, v.shaderReloads = log.version, reloads
	for _, batch := range v.List.Batches.draws.animated {
		for i := 0; i < len(batch.Instances) && !c.Everywhere; i++ {
			c.Add(batch.Bounds(i))
		}
	}
}
