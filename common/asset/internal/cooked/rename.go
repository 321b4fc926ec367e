package cooked

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/base/sidefile"
)

// usesName reports whether the import may have depended on what its file is
// called. Readers name nameless things after the file, and guess at a missing
// side file by it. A false alarm costs one import.
func (e *Entry) usesName() bool {
	base := filepath.Base(e.Path)
	stem := strings.TrimSuffix(base, filepath.Ext(base))
	uses := slices.ContainsFunc(e.Lookups, func(l sidefile.Lookup) bool { return l.Path == "" })
	check := func(texts ...string) {
		for _, text := range texts {
			uses = uses || strings.Contains(text, stem)
		}
	}
	for _, node := range e.Model.Nodes {
		check(node.Name, node.Key)
	}
	for _, part := range e.Model.Parts {
		check(part.Name, e.Model.Meshes[part.Mesh].Key)
	}
	for _, material := range e.Model.Materials {
		check(material.Name, material.Key)
	}
	for _, clip := range e.Model.Clips {
		check(clip.Name, clip.Key)
	}
	for _, image := range e.Model.Images {
		check(image.Key)
	}
	e.eachMessage(func(text *string) { // move replaces only whole paths
		uses = uses || strings.Contains(strings.ReplaceAll(*text, e.Path, ""), base)
	})
	return uses
}

// move makes an entry that was cooked from a copy speak of the files that were asked for.
func (e *Entry) move(path string, lookups []sidefile.Lookup) {
	pairs := [][]string{{e.Path, path}}
	for i, old := range e.Lookups {
		if old.Name != "" {
			pairs = append(pairs, []string{old.Name, lookups[i].Name})
		}
	}
	// One path may be the start of another, and a Replacer takes the first that fits.
	slices.SortFunc(pairs, func(a, b []string) int { return len(b[0]) - len(a[0]) })
	replacer := strings.NewReplacer(slices.Concat(pairs...)...)
	e.eachMessage(func(text *string) { *text = replacer.Replace(*text) })
	e.Path, e.Lookups = path, lookups
}

// eachMessage visits the texts that may hold a path.
func (e *Entry) eachMessage(visit func(*string)) {
	for i := range e.Model.Warnings {
		visit(&e.Model.Warnings[i])
	}
	for i := range e.Model.Images {
		visit(&e.Model.Images[i].Name)
	}
}
