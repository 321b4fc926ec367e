package editor

import (
	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/material"
	"github.com/cairn/cairn/common/prefab"
)

// The programs of lessons 05 to 08 reach these functions through the editor, which they import anyway.

// Stand is [prefab.Stand].
func Stand(bounds geom.Box) geom.Transform { return prefab.Stand(bounds) }

// Dress is [material.Recipe.Apply], under the name that learners' older copies of the steps call.
func Dress(recipe *material.Recipe, with asset.Ref, library *asset.Library) bool {
	return recipe.Apply(with, library)
}

// IsScene is [edit.IsScene].
func IsScene(path string) bool { return edit.IsScene(path) }

// SelectNamed is [edit.Document.SelectNamed].
func SelectNamed(doc *edit.Document, name string) error { return doc.SelectNamed(name) }
