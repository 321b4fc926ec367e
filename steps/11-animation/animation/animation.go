// Package animation plays the clips of imported models: skins, morph targets and moving nodes.
// Its lesson is ../README.md.
package animation

import (
	"embed"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/animevent"
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/resource"
	"github.com/cairn/cairn/common/shader"
)

//go:embed shaders
var shaderFiles embed.FS

var shaders = shader.NewFolder(shaderFiles, render.GLSL)

// Rig is a reference-counted handle to a model's skeleton and clips.
type Rig = resource.Handle[asset.ID, *anim.Rig]

// Animator is the component that plays a model's clips on an entity and its descendants.
// To control it, write to its fields. It owns one reference to its rig.
type Animator struct {
	Rig *Rig
	anim.Playback
}

// AnimatorData is an [Animator] as it is saved, with the model's file in place of the handle.
type AnimatorData struct {
	File asset.ID `edit:"model"`
	anim.Playback
}

// Node is the component that says which of its model's nodes an entity stands for.
type Node struct{ Key string }

// Feature returns the feature that animates models. A model that has clips gets an [Animator], which plays its first clip.
func Feature() engine.Feature {
	return engine.Feature{
		Name: "animation", Switches: []string{"skinning"},
		Hooks:   []render.Hook{{Slot: render.SlotDeform, Shaders: shaders}},
		Install: install,
	}
}

// Play returns a component that plays a clip of the model at a path. Give it to the entity that has that model.
func Play(s *engine.Scene, path, clip string) engine.Component {
	return engine.WithNew(func() Animator { return Animator{rigsOf(s).Acquire(s.Assets.Library.Resolve(path)), anim.Play(clip)} })
}

// install adds the feature's components and systems to a scene.
func install(s *engine.Scene) error {
	p := newPlayer(s)
	p.animators.OnDrop(func(a *Animator) { a.Rig.Release() })
	p.kind = edit.RegisterAs(s.Document, "animator", AnimatorData{Playback: anim.Play("")},
		func(a *Animator) (AnimatorData, bool) { return AnimatorData{a.Rig.Key, a.Playback}, true },
		func(data AnimatorData) Animator { return Animator{p.rigs.Acquire(data.File), data.Playback} })
	p.nodeKind = edit.Register(s.Document, "node", Node{})
	s.Describe(p.nodeKind, engine.ComponentInfo{Internal: true})

	s.OnModel(p.animateModel)
	s.AddSystem(engine.Update, p.moveNodes)
	engine.Provide[anim.Player](s, p)
	animevent.Install(s, p.position)
	p.installSkinning()
	return nil
}

// rigsOf returns a scene's pool of rigs, which has one rig for each model file.
func rigsOf(s *engine.Scene) *resource.Pool[asset.ID, *anim.Rig] {
	return engine.PoolOf(s.Assets, "rigs", buildRig)
}

// buildRig makes the rig of a model file. It returns nil until the file has loaded.
func buildRig(a *engine.Assets, id asset.ID, needs *resource.Needs) (*anim.Rig, error) {
	if id == 0 {
		return nil, nil
	}
	content := resource.Need(needs, &a.Files, id).Value
	if content == nil || content.Model == nil {
		return nil, nil
	}
	return anim.NewRig(a.Library.Path(id), content.Model)
}

// animateModel gives a model that can move an animator, and gives each of its nodes a [Node] component.
func (p *player) animateModel(m engine.ModelTemplate) {
	if !anim.Moves(m.Model) {
		return
	}
	for i, node := range m.Model.Nodes {
		m.Nodes[i].Components = append(m.Nodes[i].Components, p.nodeKind.With(Node{node.Key}))
	}
	m.Defaults = append(m.Defaults, p.kind.With(AnimatorData{m.File, anim.PlayFirst(m.Model)}))
}
