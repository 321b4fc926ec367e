package main

import (
	"fmt"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/parallel"
	"github.com/cairn/cairn/common/profile"
)

// Animator is the component that plays a model's clips, on its entity and those under it.
// To control it, write to its fields. It holds one use of the handle.
type Animator struct {
	Rig *Rig
	anim.Playback
}

// Node is the component that says which of its model's nodes an entity stands for.
type Node struct{ Key string }

// Skin is the component that an animator gives to each Look whose mesh it changes the shape of.
type Skin struct {
	*anim.Part
	animator entity.ID
	found    bool // while bind runs: it still has an animator
}

// partAt returns the part that an entity's look is posed as, or nil.
func partAt(world *entity.World, id entity.ID) *anim.Part {
	if skin := entity.TableOf[Skin](world).Get(id); skin != nil {
		return skin.Part
	}
	return nil
}

// Animations knows what each animator moves.
type Animations struct {
	app       *App
	animators *entity.Table[Animator]
	playheads *entity.Table[Playhead]
	skins     *entity.Table[Skin]

	skinned, jointed []figure // those with skins, and those with nodes
	stale            bool
	seen             [3]uint64 // the hierarchy and the assets, when those were found
	missing          string    // the latest clip to be warned of

	skinning *parallel.Job
	scratch  [][2]anim.Pose // for each share of that job
	poses    [2]anim.Pose   // and for the rest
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

// NewAnimations follows an application's world.
func NewAnimations(app *App) *Animations {
	world := app.Scene.Entities
	a := &Animations{app: app, animators: entity.TableOf[Animator](world), playheads: entity.TableOf[Playhead](world), skins: entity.TableOf[Skin](world)}
	a.skinning = parallel.NewJob("skin", figuresPerShare, a.skin)
	changed := func(entity.ID) { a.stale = true }
	a.animators.OnChange(changed)
	entity.TableOf[Node](world).OnChange(changed)
	entity.TableOf[Look](world).OnChange(changed)
	return a
}

// pose returns a figure as it is now, in one of the poses that it is lent.
func (a *Animations) pose(id entity.ID, poses *[2]anim.Pose) *anim.Pose {
	animator, playhead := a.animators.Get(id), a.playheads.Get(id)
	playhead.follow(animator, a.app.Time)
	return playhead.pose(animator.Rig.Value, a.app.Time, poses)
}

// animatorSystem moves the entities that stand for nodes, and so whatever hangs from
// them. A skin needs no such entities, and the figures of a crowd have none.
func animatorSystem(app *App, _ float32) {
	defer profile.Begin("animators").End()
	a, world := app.Animations, app.Scene.Entities
	a.bind()
	for _, f := range a.jointed {
		pose := a.pose(f.id, &a.poses)
		for _, n := range f.nodes {
			edit.Rest(world, n.id) // which from now on is what is saved
			world.SetLocal(n.id, pose.Local(n.node))
		}
	}
}

// bind finds what each animator moves, if that may have changed. A steady frame searches for nothing.
func (a *Animations) bind() {
	world, assets := a.app.Scene.Entities, a.app.Assets
	now := [...]uint64{world.Revision(), assets.Rigs.Builds, assets.Meshes.Builds}
	if !a.stale && now == a.seen {
		return
	}
	for _, f := range a.jointed {
		for _, n := range f.nodes {
			world.SetLocal(n.id, edit.Rest(world, n.id))
		}
	}
	a.stale, a.seen, a.skinned, a.jointed = false, now, a.skinned[:0], a.jointed[:0]
	for id, animator := range a.animators.All() {
		if animator.Rig.Value == nil {
			continue
		}
		if a.playheads.Get(id) == nil {
			a.playheads.Set(id, Playhead{now: newTake(animator.Playback, a.app.Time)})
			if clip := animator.Clip; clip != "" && clip != a.missing && animator.Rig.Value.Clip(clip) == nil {
				a.missing = clip
				notice.Warn(fmt.Sprintf("%s: there is no clip %q, so it stays at rest", assets.Library.Path(animator.Rig.Key), clip))
			}
		}
		f := figure{id: id}
		if a.search(&f, animator.Rig, id, ""); len(f.skins) > 0 {
			a.skinned = append(a.skinned, f)
		}
		if len(f.nodes) > 0 {
			a.jointed = append(a.jointed, f)
		}
	}
	for id, skin := range a.skins.All() {
		if skin.found {
			skin.found = false // until the next time
		} else {
			a.skins.Remove(id)
		}
	}
}

// search goes down from an entity, as far as the next animator. Key is that of the nearest node above.
func (a *Animations) search(f *figure, rig *Rig, id entity.ID, key string) {
	world := a.app.Scene.Entities
	if node := entity.TableOf[Node](world).Get(id); node != nil {
		key = node.Key
		if moved, ok := rig.Value.MovedNode(key); ok {
			f.nodes = append(f.nodes, movedNode{id, moved})
		}
	}
	if part := partOf(entity.TableOf[Look](world).Get(id), rig, key); part != nil {
		if skin := a.skins.Get(id); skin == nil || skin.Part != part || skin.animator != f.id {
			a.skins.Set(id, Skin{Part: part, animator: f.id}) // which moves it to another batch
		}
		a.skins.Get(id).found, f.skins = true, append(f.skins, id)
	}
	for child := range world.Children(id) {
		if a.animators.Get(child) == nil {
			a.search(f, rig, child, key)
		}
	}
}

// partOf returns the part of a rig that a look shows, if any. Nothing checks what a shader reads by address,
// so the mesh must want no more than the part gives, even when only one of the two could be reloaded.
func partOf(look *Look, rig *Rig, node string) *anim.Part {
	if look == nil || look.Mesh.Value == nil || look.Mesh.Key.File != rig.Key || offFlag["skinning"] {
		return nil
	}
	if part := rig.Value.Part(node, look.Mesh.Key.Key); part != nil && part.Fits(look.Mesh.Value.Joints, len(look.Mesh.Value.Source.Targets)) {
		return part
	}
	return nil
}
