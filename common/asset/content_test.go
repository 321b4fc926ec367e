package asset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const threeCorners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

func TestKeysAreUTF8AndDamagedOnesAreStillFound(t *testing.T) {
	const face = "\nf 1 2 3\n"
	f := newFixture(t, Config{}, "a.mtl", "newmtl Mat\xe9riau\n", "a.obj", "mtllib a.mtl\n"+threeCorners+
		"o W\xfcrfel"+face+"o B\xe4r"+face+"o B\xf6r"+face+"o \xe9"+face+"o é"+face+"o \x81\x80\nusemtl Mat\xe9riau"+face)
	c := f.good(f.imported("a.obj"))
	var keys []string
	for _, mesh := range c.Model.Meshes {
		keys = append(keys, mesh.Key)
	}
	assert.Equal(t, []string{"Würfel/", "Bär/", "Bör/", "é/#2", "é/", "\u0081€/Matériau"}, keys)

	mesh, _, err := c.Mesh("W\ufffdrfel/")
	require.NoError(t, err)
	assert.Equal(t, "Würfel/", mesh.Key)
	material, err := c.Material("Mat\ufffdriau")
	require.NoError(t, err)
	assert.Equal(t, "Matériau", material.Key)
	_, _, err = c.Mesh("B\ufffdr/")
	assert.Error(t, err, "Two meshes fit, so neither may be guessed.")
}

func TestAKeyThatWasCutAtAHashFindsAllThatItNamed(t *testing.T) {
	f := newFixture(t, Config{}, "a.obj", threeCorners+"v 0 0 2\n"+
		"o Box\nusemtl Paint #FF0000\nf 1 2 3\nusemtl Paint #AAFFAA\nf 1 2 4\no Lid\nf 1 2 3\n")
	c := f.good(f.imported("a.obj"))
	box, boxHash, err := c.Mesh("Box/Paint")
	require.NoError(t, err)
	assert.Equal(t, []uint32{0, 1, 2, 3, 4, 5}, box.Indices)
	assert.Equal(t, c.Bounds, box.Bounds)
	lid, lidHash, err := c.Mesh("Lid/Paint")
	require.NoError(t, err)
	assert.Len(t, lid.Vertices, 3)
	assert.NotEqual(t, boxHash, lidHash)
	material, err := c.Material("Paint")
	require.NoError(t, err)
	assert.Equal(t, "Paint #AAFFAA", material.Key)
}

func TestAKeyIsNeededOnlyWhereThereIsAChoice(t *testing.T) {
	many := threeCorners
	for _, name := range "abcdefghij" {
		many += "o " + string(name) + "\nf 1 2 3\n"
	}
	f := newFixture(t, Config{}, "one.obj", threeCorners+"o lid\nf 1 2 3\n", "many.obj", many, "red.png", solid(255))
	one, several := f.good(f.imported("one.obj")), f.good(f.imported("many.obj"))
	mesh, _, err := one.Mesh("")
	require.NoError(t, err)
	assert.Equal(t, "lid/", mesh.Key)
	_, err = one.Material("")
	require.NoError(t, err)

	_, _, err = one.Mesh("lid")
	assert.ErrorContains(t, err, `one.obj: there is no mesh "lid"; the keys are "lid/"`)
	_, _, err = several.Mesh("")
	assert.ErrorContains(t, err, `so give a "key": "a/", "b/", "c/", "d/", "e/", "f/", "g/", "h/", and 2 more`)
	_, _, err = f.good(f.imported("red.png")).Mesh("")
	assert.ErrorContains(t, err, "red.png: there is no mesh in this kind of file")
}
