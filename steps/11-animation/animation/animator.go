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

// skin is the component that an animator gives to each entity whose mesh it changes the shape of.
type skin struct {
	*anim.Part
	animator entity.ID
	found    bool // set while bind runs, if the entity still has an animator above it
}

// player knows what each animator of a scene moves.
type player struct {
	scene     *engine.Scene
	rigs      *resource.Pool[asset.ID, *anim.Rig]
	kind      *edit.Kind[AnimatorData]
	nodeKind  *edit.Kind[Node]
	animators *entity.Table[Animator]
	playheads *entity.Table[playhead]
	skins     *entity.Table[skin]
	renderers *entity.Table[engine.MeshRenderer]

	skinned, jointed []figure  // the figures with skins, and those with nodes
	stale            bool      // a component has changed since bind made those lists
	seen             [3]uint64 // the revisions of the hierarchy and the assets at that time
	missing          string    // the latest clip to be warned of

	skinning *parallel.Job
	scratch  [][2]anim.Pose // for each chunk of that job
	poses    [2]anim.Pose   // for the frame goroutine
}

// figure is an entity with an animator, and what that moves.
type figure struct {
	id    entity.ID
	skins []entity.ID
	nodes []movedNode
}

type movedNode struct {
	id   entity.ID
	node int // in the rig
}

func newPlayer(s *engine.Scene) *player {
	world := s.Entities
	p := &player{
		scene: s, rigs: rigsOf(s), animators: entity.TableOf[Animator](world), playheads: entity.TableOf[playhead](world),
		skins: entity.TableOf[skin](world), renderers: entity.TableOf[engine.MeshRenderer](world),
	}
	p.skinning = parallel.NewJob("skin", figuresPerChunk, p.skinFigures)
	changed := func(entity.ID) { p.stale = true }
	p.animators.OnChange(changed)
	p.renderers.OnChange(changed)
	entity.TableOf[Node](world).OnChange(changed)
	return p
}

// pose returns a figure's current pose, which it writes into the scratch memory that it is given.
func (p *player) pose(id entity.ID, poses *[2]anim.Pose) *anim.Pose {
	animator, head := p.animators.Get(id), p.playheads.Get(id)
	head.follow(animator, p.scene.Time)
	return head.pose(animator.Rig.Value, p.scene.Time, poses)
}

// moveNodes moves the entities that stand for nodes, and so whatever hangs from
// them. A skin needs no such entities, and the figures of a crowd have none.
func (p *player) moveNodes(float32) {
	defer profile.Begin("animators").End()
	p.bind()
	for _, f := range p.jointed {
		pose := p.pose(f.id, &p.poses)
		for _, n := range f.nodes {
			edit.Rest(p.scene.Entities, n.id) // the rest pose is what is saved from now on
			p.scene.Entities.SetLocal(n.id, pose.Local(n.node))
		}
	}
}

// bind finds what each animator moves, if that may have changed. A steady frame searches for nothing.
func (p *player) bind() {
	world := p.scene.Entities
	now := [...]uint64{world.Revision(), p.rigs.Builds, p.scene.Assets.Meshes.Builds}
	if !p.stale && now == p.seen {
		return
	}
	for _, f := range p.jointed {
		for _, n := range f.nodes {
			world.SetLocal(n.id, edit.Rest(world, n.id))
		}
	}
	p.stale, p.seen, p.skinned, p.jointed = false, now, p.skinned[:0], p.jointed[:0]

	for id, animator := range p.animators.All() {
		if animator.Rig.Value == nil {
			continue
		}
		if p.playheads.Get(id) == nil {
			p.start(id, animator)
		}
		f := figure{id: id}
		p.search(&f, animator.Rig, id, "")
		if len(f.skins) > 0 {
			p.skinned = append(p.skinned, f)
		}
		if len(f.nodes) > 0 {
			p.jointed = append(p.jointed, f)
		}
	}

	for id, s := range p.skins.All() {
		if s.found {
			s.found = false // until the next time
		} else {
			p.skins.Remove(id)
			entity.TableOf[engine.Deformation](world).Remove(id)
		}
	}
}

// start gives a new animator its playhead.
func (p *player) start(id entity.ID, animator *Animator) {
	p.playheads.Set(id, playhead{now: newTake(animator.Playback, p.scene.Time)})
	if clip := animator.Clip; clip != "" && clip != p.missing && animator.Rig.Value.Clip(clip) == nil {
		p.missing = clip
		notice.Warn(fmt.Sprintf("%s: there is no clip %q, so it stays at rest", p.scene.Assets.Library.Path(animator.Rig.Key), clip))
	}
}

// search adds the nodes and skins under an entity to a figure, and stops at other animators. Key names the nearest node above.
func (p *player) search(f *figure, rig *Rig, id entity.ID, key string) {
	world := p.scene.Entities
	if node := entity.TableOf[Node](world).Get(id); node != nil {
		key = node.Key
		if moved, ok := rig.Value.MovedNode(key); ok {
			f.nodes = append(f.nodes, movedNode{id, moved})
		}
	}
	if part := partOf(p.renderers.Get(id), rig, key); part != nil && p.scene.Enabled("skinning") {
		if s := p.skins.Get(id); s == nil || s.Part != part { // a new deformer moves the entity to another batch
			entity.TableOf[engine.Deformation](world).Set(id, engine.Deformation{Deformer: deformer{p, part}})
		}
		p.skins.Set(id, skin{Part: part, animator: f.id, found: true})
		f.skins = append(f.skins, id)
	}
	for child := range world.Children(id) {
		if p.animators.Get(child) == nil {
			p.search(f, rig, child, key)
		}
	}
}

// partOf returns the part of a rig that a mesh renderer shows, if any. Nothing checks what a shader reads by
// address, so the part must have every joint and morph target that the mesh uses, even after a failed reload.
func partOf(r *engine.MeshRenderer, rig *Rig, node string) *anim.Part {
	if r == nil || r.Mesh.Value == nil || r.Mesh.Key.File != rig.Key {
		return nil
	}
	if part := rig.Value.Part(node, r.Mesh.Key.Key); part != nil && part.Fits(r.Mesh.Value.Joints, len(r.Mesh.Value.Source.Targets)) {
		return part
	}
	return nil
}
