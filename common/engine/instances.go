package engine

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/render"
)

// Deformer moves the vertices of a mesh. Entities with equal deformers, meshes and materials are one batch.
type Deformer interface {
	render.Deformer
	// Positions returns where an entity's vertices are now, in its own space, for picking.
	Positions(id entity.ID) []mgl32.Vec3
}

// Deformation is the component that gives an entity's [MeshRenderer] a deformer. It is not saved.
type Deformation struct{ Deformer Deformer }

// deformerOf returns an entity's deformer, or nil.
func deformerOf(world *entity.World, id entity.ID) Deformer {
	if d := entity.TableOf[Deformation](world).Get(id); d != nil {
		return d.Deformer
	}
	return nil
}

// MaterialOverride is the component that draws an entity's [MeshRenderer] with a material that no file describes.
// It is not saved. Whoever sets it keeps the material alive until the component is removed or replaced.
type MaterialOverride struct{ Material *render.Material }

// Batches returns the scene's batches of instances. They are final in the phase BeforeDraw, and must not be changed.
func (s *Scene) Batches() []*render.Batch { return s.instances.batches.List }

// DeformedBatches returns those of the [Scene.Batches] that have poses.
func (s *Scene) DeformedBatches() []*render.Batch { return s.instances.batches.Deformed }

// Instance returns the batch of an entity that has a [MeshRenderer], and the entity's index in that batch.
// It is for the phase BeforeDraw, in which several goroutines may call it at once.
func (s *Scene) Instance(id entity.ID) (*render.Batch, int) {
	return s.instances.batches.Locate(s.instances.byEntity[id.Index()])
}

// instances keeps one instance for each entity that has a MeshRenderer, by hearing what changes.
type instances struct {
	batches   *render.Batches
	world     *entity.World
	renderers *entity.Table[MeshRenderer]
	byEntity  []render.InstanceID // byEntity is indexed by entity.ID.Index.
	waiting   []entity.ID         // entities that need an instance, if they still have a MeshRenderer
	moveAll   func()
	assets    *Assets
	builds    uint64 // how many meshes and materials had been built when the batches last read their handles
	highlight highlight
	overrides *entity.Table[MaterialOverride]
}

// newInstances follows a world in which nothing has a mesh yet.
func newInstances(world *entity.World, assets *Assets) *instances {
	n := &instances{batches: render.NewBatches(), world: world, assets: assets, renderers: entity.TableOf[MeshRenderer](world)}
	n.moveAll = world.WatchMoves("move instances", n.move, n.remake)
	n.renderers.OnChange(n.remake)
	entity.TableOf[Deformation](world).OnChange(n.remake)
	n.overrides = entity.TableOf[MaterialOverride](world)
	n.overrides.OnChange(n.remake)
	return n
}

// update brings the instances up to date. It visits only the entities that have changed.
func (n *instances) update(doc *edit.Document) {
	defer profile.Begin("objects").End()
	n.moveAll()
	n.highlight.update(doc, n.remake)
	for _, id := range n.waiting {
		if renderer := n.renderers.Get(id); renderer != nil && n.byEntity[id.Index()] == 0 {
			n.add(id, renderer)
		}
	}
	n.waiting = nil
	n.refresh()
}

// refresh makes the batches ready to draw, so that none refers to a freed asset. If nothing has changed, it does nothing.
func (n *instances) refresh() {
	if builds := n.assets.Meshes.Builds + n.assets.Materials.Builds; builds != n.builds {
		n.builds = builds
		n.batches.Reload()
	}
	n.batches.Refresh()
}

// move copies an entity's matrix to its instance, and is called on all cores at once.
// It returns false if the instance has started or stopped being mirrored, and the world then calls remake.
func (n *instances) move(index int, model *mgl32.Mat4) bool {
	return index >= len(n.byEntity) || n.byEntity[index] == 0 || n.batches.Move(n.byEntity[index], model)
}

// remake destroys an entity's instance, and queues the entity to get a new one in the next update.
func (n *instances) remake(id entity.ID) {
	if missing := id.Index() + 1 - len(n.byEntity); missing > 0 {
		n.byEntity = append(n.byEntity, make([]render.InstanceID, missing)...)
	}
	if instance := &n.byEntity[id.Index()]; *instance != 0 {
		n.batches.Remove(*instance)
		*instance = 0
	}
	n.waiting = append(n.waiting, id)
}

func (n *instances) add(id entity.ID, r *MeshRenderer) {
	model, glow := n.world.Matrix(id), r.Glow.Vec4(render.BoolToFloat(r.Pulse))
	if n.highlight.has(id) {
		glow = glow.Add(mgl32.Vec4{0.16, 0.07, 0, 0}) // This faint orange must match SELECTION_GLOW in cull.comp.
	}
	key := render.BatchKey{Mesh: r.Mesh, Material: r.Material, CastsShadow: r.CastsShadow, Deformer: deformerOf(n.world, id)}
	if override := n.overrides.Get(id); override != nil {
		key.Material = override.Material
	}
	n.byEntity[id.Index()] = n.batches.Add(key, &model, r.Tint, glow)
}
