package main

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/anim"
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/editor"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/physics"
	"github.com/cairn/cairn/common/voxel"
)

// LookForm is a Look with names in place of handles. It holds nothing loaded, so
// it can be copied, kept for undo and written to a file.
type LookForm struct {
	Mesh     asset.Ref `edit:"mesh"`
	Material material.Recipe
	Style
}

// ModelForm is the same for a Model.
type ModelForm struct {
	File     asset.ID `edit:"model"`
	Material material.Recipe
	Style
	Stand bool `edit:"-"` // on its entity's origin, wherever the file has it
}

// AnimatorForm is the same for an Animator.
type AnimatorForm struct {
	File asset.ID `edit:"model"`
	anim.Playback
}

// EmitterForm is the same for an Emitter.
type EmitterForm struct {
	Effect asset.ID   `edit:"effect"`
	Tint   mgl32.Vec4 `edit:"color"`
}

// SoundForm is the same for a Sound.
type SoundForm struct {
	File asset.ID `edit:"sound"`
	Tone
}

// Kinds are the components that the document knows. Edits made through them can be undone.
type Kinds struct {
	Look        *edit.Kind[LookForm]
	Model       *edit.Kind[ModelForm]
	Animator    *edit.Kind[AnimatorForm]
	Node        *edit.Kind[Node]
	Directional *edit.Kind[DirectionalLight]
	Point       *edit.Kind[PointLight]
	Spot        *edit.Kind[SpotLight]
	Lens        *edit.Kind[Lens]
	Collider    *edit.Kind[Collider]
	RigidBody   *edit.Kind[RigidBody]
	Emitter     *edit.Kind[EmitterForm]
	Sound       *edit.Kind[SoundForm]
	Backdrop    *edit.Settings[Backdrop]
	Shadows     *edit.Settings[ShadowSettings]
	Voxels      *edit.Settings[voxel.Settings]
	Effects     []edit.AnySettings
}

// register gives each thing that is saved its name in the file, and its first value.
func register(doc *edit.Document, app *App) Kinds {
	assets, cube := app.Assets, app.Assets.Library.Resolve("builtin:cube.obj")
	shine := Shine{Color: mgl32.Vec3{1, 1, 1}, Intensity: 4, Diffuse: 1, Specular: 1}
	falloff := Falloff{Range: 10, Constant: 1, Quadratic: 0.5}
	kinds := Kinds{
		Look: edit.RegisterAs(doc, "look", LookForm{Mesh: asset.Ref{File: cube, Key: "cube/plain"}, Style: plain},
			func(l *Look) (LookForm, bool) { return LookForm{l.Mesh.Key, l.Material.Key, l.Style}, true },
			func(f LookForm) Look {
				return Look{assets.Meshes.Acquire(f.Mesh), assets.Materials.Acquire(f.Material), f.Style}
			}),
		// Once a model has grown, its entities say it all. Until then, this is all there is.
		Model: edit.RegisterAs(doc, "model", ModelForm{File: cube, Style: plain},
			func(m *Model) (ModelForm, bool) {
				return ModelForm{m.File.Key, m.Recipe, m.Style, m.Place != nil}, m.shown == nil
			},
			func(f ModelForm) Model {
				m := Model{File: assets.Files.Acquire(f.File), Recipe: f.Material, Style: f.Style}
				if f.Stand {
					m.Place = editor.Stand
				}
				return m
			}),
		Animator: edit.RegisterAs(doc, "animator", AnimatorForm{Playback: anim.Play("")},
			func(a *Animator) (AnimatorForm, bool) { return AnimatorForm{a.Rig.Key, a.Playback}, true },
			func(f AnimatorForm) Animator { return Animator{assets.Rigs.Acquire(f.File), f.Playback} }),
		Node:        edit.Register(doc, "node", Node{}),
		Directional: edit.Register(doc, "directional_light", DirectionalLight{Shine{Color: shine.Color, Intensity: 1, Diffuse: 1, Specular: 1}}),
		Point:       edit.Register(doc, "point_light", PointLight{shine, falloff}),
		Spot:        edit.Register(doc, "spot_light", SpotLight{shine, falloff, 25, 35}),
		Lens:        edit.Register(doc, "camera", Lens{FieldOfView: 50, Near: 0.1, Far: 100}),
		Collider:    edit.Register(doc, "collider", Solid("box")),
		RigidBody:   edit.Register(doc, "rigid_body", RigidBody{Motion: physics.Dynamic, Mass: crateMass}),
		Backdrop:    edit.RegisterSettings(doc, "backdrop", &app.Scene.Backdrop),
		Shadows:     edit.RegisterSettings(doc, "shadows", &app.Scene.Shadows),
		Voxels:      edit.RegisterSettings(doc, "voxels", &app.Scene.Voxels),
		Effects:     app.Scene.Effects.register(doc),
	}
	kinds.Emitter = edit.RegisterAs(doc, "emitter", EmitterForm{assets.Library.Resolve("builtin:smoke.effect"), plain.Tint},
		func(e *Emitter) (EmitterForm, bool) { return EmitterForm{e.Spray.Key, e.Tint}, true },
		func(f EmitterForm) Emitter { return Emitter{Spray: assets.Sprays.Acquire(f.Effect), Tint: f.Tint} })
	kinds.Sound = edit.RegisterAs(doc, "sound", SoundForm{assets.Library.Resolve("builtin:chime.wav"), plainTone},
		func(s *Sound) (SoundForm, bool) { return SoundForm{s.File.Key, s.Tone}, true },
		func(f SoundForm) Sound { return Sound{File: assets.Files.Acquire(f.File), Tone: f.Tone} })
	edit.Register(doc, "target", Target{Stones: 5})
	edit.Register(doc, "rock", Rock{Angle: 14, Period: 3})
	edit.Register(doc, "spin", Spin{Speed: 1})
	edit.Register(doc, "orbit", Orbit{Radius: 2, Speed: 1, Tilt: mgl32.QuatIdent()})
	edit.RegisterView(doc, "view", &app.Camera)
	return kinds
}

// Place brings an asset into the scene: a model, effect or sound stands at a place, and a picture
// or shader goes onto an entity's look, or onto a new cube if it has none.
func (a *App) Place(what asset.Ref, onto entity.ID, at mgl32.Vec3) entity.ID {
	library := a.Assets.Library
	switch name := library.Name(what.File); library.Kind(what.File) {
	case asset.EffectFile:
		return a.Document.Create(entity.None, name, geom.At(at), a.Kinds.Emitter.With(EmitterForm{what.File, plain.Tint}))
	case asset.SoundFile:
		return a.Document.Create(entity.None, name, geom.At(at), a.Kinds.Sound.With(SoundForm{what.File, plainTone}))
	}
	if look, ok := a.Kinds.Look.Get(onto); ok && editor.Dress(&look.Material, what, library) {
		a.Kinds.Look.Set(onto, look)
		return onto
	}
	m := a.Kinds.Model.Initial()
	if m.Stand = true; !editor.Dress(&m.Material, what, library) {
		m.File = what.File
	}
	return a.Document.Create(entity.None, cmp.Or(what.Key, library.Name(what.File)), geom.At(at), a.Kinds.Model.With(m))
}

// Named returns a component that names an entity.
func Named(name string) Component { return With(edit.Name(name)) }
