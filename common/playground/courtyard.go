package playground

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/demo"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/model"
)

func (p *playground) spawnCourtyard() {
	landscape := p.on("voxels")
	if landscape {
		p.Fail(p.Document.ParseSettings("voxels", `{"enabled": true, "seed": 1}`))
	}
	placements := demo.Placements(p.exhibit)
	if p.on("physics") {
		placements = slices.Concat(placements, courtyard.Stacks(), courtyard.Shower(p.drop))
	}
	for _, o := range placements {
		if landscape && o.Name == "Land" { // the painted meadow and hills
			continue
		}
		style := engine.Style{Tint: o.Tint, Pulse: o.Role != courtyard.Lantern, CastsShadow: true}
		components := []engine.Component{engine.Named(o.Name), p.model(o.Model, style)}
		if o.Role == courtyard.Capstone {
			components = append(components, engine.With(engine.Rock{Angle: 14, Period: 3}))
		}
		p.Spawn(entity.None, o.Transform, append(components, p.solidity(o)...)...)
	}
	p.spawnLights()
	if p.has("target") {
		for i, at := range courtyard.Targets() {
			p.Spawn(entity.None, geom.At(at), engine.Named("Target"), p.optional("target", fmt.Sprintf(`{"stones": %d}`, 5+i/3)))
		}
	}
	if p.has("animator") {
		p.spawnPilgrims()
	}
	if p.on("pbr") {
		p.Fail(p.Document.ParseSettings("environment", `{"intensity": 0.8}`))
		p.spawnGlobes()
	}
}

// spawnGlobes puts metal on the dais, unless the user's model needs the room.
func (p *playground) spawnGlobes() {
	if p.exhibit.Model != "" {
		return
	}
	file := p.Assets.Library.Resolve(asset.BuiltinPrefix + courtyard.Spheres)
	for _, globe := range courtyard.Globes() {
		data := p.Kinds.MeshRenderer.Initial()
		data.Mesh, data.Material.Base = asset.Ref{File: file, Key: courtyard.SphereMesh}, asset.Ref{File: file, Key: globe.Material}
		p.Spawn(entity.None, globe.Transform, engine.Named(globe.Name), p.Mesh(data), p.collider("sphere"))
	}
}

// solidity returns the components that make a piece of the courtyard solid.
func (p *playground) solidity(o courtyard.Placement) []engine.Component {
	size := o.Transform.Scale
	loose := func(shape string, kilograms float32) []engine.Component { // the mass is that at full size
		return []engine.Component{p.collider(shape), p.rigidBody("dynamic", kilograms*size[0]*size[1]*size[2])}
	}
	switch {
	case o.Model == "ivy.obj" || o.Model == "shrub.obj":
		return nil
	case o.Model == "crate.obj":
		return loose("box", 40)
	case o.Model == "barrel.obj" || o.Role == courtyard.Loose:
		return loose("hull", 60)
	case o.Role == courtyard.Capstone:
		return []engine.Component{p.collider("hull"), p.rigidBody("kinematic", 1)}
	case o.Model == "paving.obj":
		return []engine.Component{p.collider("box")}
	}
	return []engine.Component{p.collider("mesh")}
}

func (p *playground) spawnPilgrims() {
	for _, pilgrim := range courtyard.Pilgrims() {
		parent := entity.None
		if pilgrim.Turning != 0 { // its clip walks on the spot
			parent = p.Spawn(parent, geom.Identity(), engine.Named("Round the dais"), engine.With(engine.Spin{Speed: pilgrim.Turning}))
		}
		p.Spawn(parent, pilgrim.Transform, engine.Named(pilgrim.Name),
			p.model(courtyard.Pilgrim, engine.Style{Tint: pilgrim.Tint, CastsShadow: true}),
			p.optional("animator", fmt.Sprintf(`{"file": %s, "clip": %q}`, builtin(courtyard.Pilgrim), pilgrim.Clip)),
			p.optional("collider", `{"shape": "capsule", "size": [0.5, 1.6, 0.5], "center": [0, 0.8, 0], "friction": 0, "bounce": 0}`),
			p.rigidBody("kinematic", 70))
	}
}

// spawnExhibit puts the user's model on the dais, if there is one.
func (p *playground) spawnExhibit() error {
	exhibit, assets := p.exhibit, p.Assets
	if exhibit.Model == "" {
		return nil
	}
	shown := engine.Model{File: assets.File(exhibit.Model), Style: engine.DefaultStyle()}
	shown.Recipe.Maps[model.DiffuseMap].File = assets.Library.Resolve(exhibit.Texture)
	shown.Recipe.Program = assets.Library.Resolve(p.shader)
	shown.Place = func(bounds geom.Box) geom.Transform { return demo.Fit(bounds, exhibit.ZUp) }
	p.Spawn(entity.None, geom.Identity(), engine.Named(assets.Library.Name(shown.File.Key)), engine.With(shown), p.collider("box"))
	return cmp.Or(assets.Require(exhibit.Model, asset.ModelFile),
		assets.Require(exhibit.Texture, asset.PictureFile), assets.Require(p.shader, asset.ShaderFile))
}
