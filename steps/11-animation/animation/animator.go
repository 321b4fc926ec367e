package animation

import (
	"fmt"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/parallel"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/resource"
)

// figure is an entity that has an animator, with the entities that the animator affects.
type figure struct {
	id    entity.ID
	nodes []movedNode // The animator sets the transforms of these entities.
	skins []entity.ID // The animator deforms the meshes of these entities.
}

// movedNode pairs an entity with the index of its node in the rig.
type movedNode struct {
	id   entity.ID
	node int
}

// skin is the component of an entity whose mesh is deformed by an animator.
type skin struct {
	*anim.Part
	animator entity.ID
	found    bool // findFigures sets this on each skin that still has an animator, and removes the others.
}

// player holds the feature's state in one scene.
type player struct {
	scene     *engine.Scene
	rigs      *resource.Pool[asset.ID, *anim.Rig]
	kind      *edit.Kind[AnimatorData]
	nodeKind  *edit.Kind[Node]
	animators *entity.Table[Animator]
	playheads *entity.Table[playhead]
	skins     *entity.Table[skin]
	renderers *entity.Table[engine.MeshRenderer]

	withNodes, withSkins []figure  // A figure that has both nodes and skins is in both lists.
	stale                bool      // A component has changed since findFigures made the lists.
	revisions            [3]uint64 // The hierarchy, the rigs and the meshes had these revisions at that time.
	warnedClip           string    // The latest warning was about this missing clip.

	scratch      [2]anim.Pose // The main goroutine computes its poses here.
	skinning     *parallel.Job
	chunkScratch [][2]anim.Pose // Each chunk of the skinning job computes its poses here.
}

func newPlayer(s *engine.Scene) *player {
	world := s.Entities
	p := &player{
		scene: s, rigs: rigsOf(s), animators: entity.TableOf[Animator](world), playheads: entity.TableOf[playhead](world),
		skins: entity.TableOf[skin](world), renderers: entity.TableOf[engine.MeshRenderer](world),
	}
	changed := func(entity.ID) { p.stale = true }
	p.animators.OnChange(changed)
	p.renderers.OnChange(changed)
	entity.TableOf[Node](world).OnChange(changed)
	return p
}

// pose returns a figure's current pose, which it computes in the given scratch memory.
func (p *player) pose(id entity.ID, scratch *[2]anim.Pose) *anim.Pose {
	animator, head := p.animators.Get(id), p.playheads.Get(id)
	head.sync(animator, p.scene.Time)
	return head.pose(animator.Rig.Value, p.scene.SmoothTime(), scratch)
}

// moveNodes copies each figure's pose to the entities that stand for its nodes.
func (p *player) moveNodes(float32) {
	defer profile.Begin("animators").End()
	p.findFigures()
	for _, f := range p.withNodes {
		pose := p.pose(f.id, &p.scratch)
		for _, n := range f.nodes {
			edit.Rest(p.scene.Entities, n.id) // This records the transform to save, before the clip replaces it.
			p.scene.Entities.SetLocal(n.id, pose.Local(n.node))
		}
	}
}

// findFigures rebuilds the lists of figures, unless nothing has changed since the last call.
func (p *player) findFigures() {
	world := p.scene.Entities
	now := [...]uint64{world.Revision(), p.rigs.Builds, p.scene.Assets.Meshes.Builds}
	if !p.stale && now == p.revisions {
		return
	}
	for _, f := range p.withNodes {
		for _, n := range f.nodes {
			world.SetLocal(n.id, edit.Rest(world, n.id)) // The node may no longer be animated.
		}
	}
	p.stale, p.revisions, p.withSkins, p.withNodes = false, now, p.withSkins[:0], p.withNodes[:0]

	for id, animator := range p.animators.All() {
		if animator.Rig.Value == nil {
			continue
		}
		if p.playheads.Get(id) == nil {
			p.addPlayhead(id, animator)
		}
		f := figure{id: id}
		p.search(&f, animator.Rig, id, "")
		if len(f.skins) > 0 {
			p.withSkins = append(p.withSkins, f)
		}
		if len(f.nodes) > 0 {
			p.withNodes = append(p.withNodes, f)
		}
	}

	for id, s := range p.skins.All() {
		if s.found {
			s.found = false // The next search must find the skin again.
		} else {
			p.skins.Remove(id)
			entity.TableOf[engine.Deformation](world).Remove(id)
		}
	}
}

// addPlayhead starts the clip of a new animator, and warns if the rig has no such clip.
func (p *player) addPlayhead(id entity.ID, animator *Animator) {
	p.playheads.Set(id, playhead{current: startPlayback(animator.Playback, p.scene.Time)})
	if clip := animator.Clip; clip != "" && clip != p.warnedClip && animator.Rig.Value.Clip(clip) == nil {
		p.warnedClip = clip
		notice.Warn(fmt.Sprintf("%s: there is no clip %q, so it stays at rest", p.scene.Assets.Library.Path(animator.Rig.Key), clip))
	}
}

// search adds an entity and its descendants to a figure, but skips any that have an animator of their own.
// The key identifies the nearest node above the entity.
func (p *player) search(f *figure, rig *Rig, id entity.ID, key string) {
	world := p.scene.Entities
	if node := entity.TableOf[Node](world).Get(id); node != nil {
		key = node.Key
		if moved, ok := rig.Value.MovedNode(key); ok {
			f.nodes = append(f.nodes, movedNode{id, moved})
		}
	}
	p.addSkin(f, rig, id, key)
	for child := range world.Children(id) {
		if p.animators.Get(child) == nil {
			p.search(f, rig, child, key)
		}
	}
}
