package prefab

import (
	"cmp"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
)

// standKey is the key of the part that stands a model on its entity's origin.
const standKey = "."

// Template describes an imported model to a document, under the name of its file. It calls components
// for each node. With stand, the nodes go under one more part, which [Stand] places.
func Template(name string, content *asset.Content, stand bool, components func(*Node) []edit.Value) *edit.Template {
	template, top := &edit.Template{Name: name}, ""
	if stand {
		top = standKey
		template.Parts = []edit.Part{{Key: top, Name: "Model", Local: Stand(content.Bounds)}}
	}
	for _, n := range nodes(content.Model) {
		part := edit.Part{Key: n.key, Parent: cmp.Or(n.parent, top), Name: n.Name, Local: n.Local, Components: components(&n), Numbered: n.numbered}
		template.Parts = append(template.Parts, part)
	}
	return template
}
