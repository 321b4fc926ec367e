// Package block says what a voxel landscape is made of: the types of block, their
// textures in one atlas, and the items of the hotbar. All of it comes from Lua
// files, some built in and some the user's. docs/voxels.md describes them.
package block

import (
	"embed"
	"fmt"
	"image"
	"io/fs"
	"slices"
)

//go:generate go run ../../internal/cmd/assetgen -blocks files

//go:embed files
var embedded embed.FS

// ID is a block's place in a [Set]. It changes with the scripts, so files hold names.
type ID uint16

// The blocks that no script defines.
const (
	Air     ID = iota
	Unknown    // stands in for a name that the set lacks
)

// maxTypes is as many as 12 bits can tell apart.
const maxTypes = 1 << 12

// Type is one kind of block.
type Type struct {
	Name              string
	Top, Side, Bottom uint32  // tiles of the atlas, counted along its rows
	Emission          float32 // its own light, as a multiple of its colour
	Transparent       bool    // it is blended by its textures' alpha, and hides nothing
}

// Item is a slot of the hotbar.
type Item struct {
	Name  string
	Block ID // what it places
}

// Set is all that the scripts have defined. It never changes, so any goroutine may read it.
type Set struct {
	Types []Type // by ID
	Items []Item
	Atlas *image.NRGBA

	ids    map[string]ID
	opaque [maxTypes]bool
}

// ID returns the block of a name, or Unknown.
func (s *Set) ID(name string) ID {
	if id, ok := s.ids[name]; ok {
		return id
	}
	return Unknown
}

// Opaque reports whether a block hides what is behind it.
func (s *Set) Opaque(id ID) bool { return s.opaque[id%maxTypes] }

// define adds a type, or replaces the one of its name.
func (s *Set) define(t Type) error {
	id, known := s.ids[t.Name]
	if !known {
		if len(s.Types) == maxTypes {
			return fmt.Errorf("there can be at most %d types of block", maxTypes)
		}
		id, s.Types = ID(len(s.Types)), append(s.Types, t)
	}
	s.ids[t.Name], s.Types[id], s.opaque[id] = id, t, !t.Transparent
	return nil
}

// offer adds an item, or replaces the one of its name.
func (s *Set) offer(item Item) error {
	const maxItems = 256
	i := slices.IndexFunc(s.Items, func(other Item) bool { return other.Name == item.Name })
	switch {
	case i >= 0:
		s.Items[i] = item
	case len(s.Items) == maxItems:
		return fmt.Errorf("the hotbar holds at most %d items", maxItems)
	default:
		s.Items = append(s.Items, item)
	}
	return nil
}

func builtinFile(name string) ([]byte, error) { return fs.ReadFile(embedded, "files/"+name) }
