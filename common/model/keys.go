package model

import (
	"cmp"
	"strconv"
	"unicode/utf8"

	"github.com/cairn/cairn/internal/base/spelling"
)

// AssignKeys makes the keys of each list non-empty and unique. An empty key
// becomes the item's name, or failing that its kind. Repeats are numbered. A key that
// is not UTF-8 is converted, since a scene file could not hold it.
func (m *Model) AssignKeys() {
	assignKeys(m.Nodes, "node", func(n *Node) (*string, string) { return &n.Key, n.Name })
	assignKeys(m.Meshes, "mesh", func(mesh *Mesh) (*string, string) { return &mesh.Key, "" })
	assignKeys(m.Materials, "material", func(m *Material) (*string, string) { return &m.Key, m.Name })
	assignKeys(m.Images, "image", func(i *Image) (*string, string) { return &i.Key, i.Name })
	assignKeys(m.Clips, "clip", func(c *Clip) (*string, string) { return &c.Key, c.Name })
}

func assignKeys[T any](items []T, kind string, fields func(*T) (key *string, name string)) {
	// Every first use is settled before any repeat, so that a numbered key never takes a real name.
	last := make(map[string]int, len(items)) // for each key in use, the last number given to a repeat
	var repeats []*string
	for i := range items {
		key, name := fields(&items[i])
		*key = cmp.Or(*key, name, kind)
		if !utf8.ValidString(*key) { // it waits with the repeats, in case the converted key is taken
			*key, repeats = spelling.ToUTF8(*key), append(repeats, key)
			continue
		}
		if last[*key] > 0 {
			repeats = append(repeats, key)
		}
		last[*key] = 1
	}
	for _, key := range repeats {
		for base := *key; last[*key] > 0; {
			last[base]++
			*key = base + "#" + strconv.Itoa(last[base])
		}
		last[*key] = 1
	}
}
