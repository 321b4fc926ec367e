package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
)

func TestPicking(t *testing.T) {
	const aspect = 2
	app, _ := appToCheck(t)
	orb := asset.Ref{File: app.Assets.File("builtin:orb.obj").Key, Key: "orb/plain"}
	if err := finishLoading(app); err != nil {
		t.Fatal(err)
	}
	names := map[entity.ID]string{entity.None: "nothing"}
	ball := func(name string, position mgl32.Vec3, radius float32) entity.ID {
		place := geom.At(position)
		place.Scale = place.Scale.Mul(radius)
		id := app.Scene.Spawn(entity.None, place, With(MeshRenderer{Mesh: app.Assets.Meshes.Acquire(orb), Material: app.Assets.Materials.Acquire(material.Recipe{})}))
		names[id] = name
		return id
	}
	high := ball("a ball at the top left", mgl32.Vec3{-8, 4, 0}, 1)
	large := ball("the large ball", mgl32.Vec3{}, 2)
	behind := ball("a ball that is seen through a corner of a large ball's box", mgl32.Vec3{3, 3, -6}, 1)
	tucked := ball("a small ball inside a large ball's box", mgl32.Vec3{-1.05, -1.05, 1.7}, 0.2)
	app.Scene.ApplyQueues()
	drawListSystem(app, 0)

	for _, click := range []struct {
		on   mgl32.Vec3
		want entity.ID
	}{
		{mgl32.Vec3{-8, 4, 0}, high}, {mgl32.Vec3{0.1, 0.2, 0}, large}, {mgl32.Vec3{3, 3, -6}, behind},
		{mgl32.Vec3{-1.05, -1.05, 1.7}, tucked}, {mgl32.Vec3{6, -3, 0}, entity.None},
	} {
		point, _ := geom.Project(app.Camera.Projection(aspect).Mul4(app.Camera.View()), click.on)
		if got, _ := app.Index.Pick(app.Camera.Ray(point.Vec2(), aspect)); got != click.want {
			t.Errorf("A click on %s picks %s.", names[click.want], names[got])
		}
	}
}
