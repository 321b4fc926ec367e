package edit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cairn/cairn/common/entity"
)

// nameIndex knows which names are taken. It is built on first need and dropped
// at the end of Update, so any number of new names in a frame cost one pass over the scene.
type nameIndex struct {
	// For a name that ends in a number, the value may be a higher number below which all are taken too.
	taken   map[string]int
	renamed []entity.ID // These entities have changed their names since taken was brought up to date.
}

func (n *nameIndex) noteRenamed(id entity.ID) {
	if n.taken != nil {
		n.renamed = append(n.renamed, id)
	}
}

// UniqueName returns name if no entity has it. Otherwise it counts up to the next free number: "Crate"
// gives "Crate 2", and "Crate 2" gives "Crate 3". The result counts as taken until the end of the next Update.
func (d *Document) UniqueName(name string) string {
	if name == "" {
		return ""
	}
	taken := d.takenNames()
	stem, number, digits := splitNumber(name)
	var passed []string
	for skipTo, used := taken[name]; used; skipTo, used = taken[name] {
		passed, number = append(passed, name), max(number+1, skipTo)
		name = fmt.Sprintf("%s %0*d", stem, digits, number)
	}
	for _, other := range append(passed, name) {
		taken[other] = number + 1
	}
	return name
}

func (d *Document) takenNames() map[string]int {
	n := &d.nameIndex
	if n.taken == nil {
		n.taken = make(map[string]int, d.names.Len())
		for _, name := range d.names.All() {
			n.taken[string(*name)] = 0
		}
	}
	for _, id := range n.renamed {
		n.taken[d.Name(id)] += 0 // This adds the name, and keeps its number if it has one.
	}
	n.renamed = nil
	return n.taken
}

// splitNumber splits "Wall 07" into "Wall", 7 and 2 digits. A name without a number counts as number 1.
func splitNumber(name string) (stem string, number, digits int) {
	if space := strings.LastIndexByte(name, ' '); space >= 0 {
		if parsed, err := strconv.ParseUint(name[space+1:], 10, 30); err == nil {
			return name[:space], int(parsed), len(name) - space - 1
		}
	}
	return name, 1, 1
}
