package edit

import "github.com/cairn/cairn/common/entity"

// key names an entity across deletion and undo, and is its id in the file. Zero is no entity.
type key int64

// Keys count up from the highest in the file. Those above this, which some
// other tool must have chosen, are stepped over instead, so that keys never run out.
const highKey key = 1 << 40

// keys hands out keys on first need, so an entity that is never edited or saved costs nothing.
type keys struct {
	table   *entity.Table[key]
	watched map[key]entity.ID // only those that the history names
	last    key
	high    map[key]bool

	origin string // On the clipboard, this tells these keys from those of any other scene.

	// These serve references.
	holders    map[key]entity.ID // the latest entity to have each key; it may be gone
	targets    map[entity.ID]key // the key of each ID that a reference holds, alive or not
	saved      map[key]bool      // the answer of savedTargets, until the next edit
	remembered int               // the size of holders when it was last pruned
	noted      bool              // This Update has filled targets.
	returned   bool              // Entities have appeared that references may be waiting for.
}

func newKeys(table *entity.Table[key]) keys {
	return keys{table: table, watched: map[key]entity.ID{}, high: map[key]bool{}, holders: map[key]entity.ID{}, targets: map[entity.ID]key{}}
}

// peek returns the key of id, or zero if it has none yet.
func (k *keys) peek(id entity.ID) key {
	if found := k.table.Get(id); found != nil {
		return *found
	}
	return 0
}

// of returns the key of a living entity, or zero for None.
func (k *keys) of(id entity.ID) key {
	if found := k.peek(id); found != 0 || id == entity.None {
		return found
	}
	k.give(id, k.next())
	return k.last
}

// next returns a key that has never been used.
func (k *keys) next() key {
	for k.last++; k.high[k.last]; {
		k.last++
	}
	return k.last
}

// holder returns the living entity that has a key, or None.
func (k *keys) holder(wanted key) entity.ID {
	if id := k.holders[wanted]; k.peek(id) == wanted {
		return id
	}
	return entity.None
}

// watch is like of, and also lets find lead back to the entity.
func (k *keys) watch(id entity.ID) key {
	found := k.of(id)
	k.watched[found] = id
	return found
}

// find returns the latest entity to have a watched key. It may be gone.
func (k *keys) find(wanted key) entity.ID { return k.watched[wanted] }

// give hands a key from the file or the history to a new entity.
func (k *keys) give(id entity.ID, given key) {
	if holder, ok := k.watched[given]; ok && k.peek(holder) == given {
		k.table.Remove(holder) // A template may have made the same part again. No two entities share a key.
	}
	k.table.Set(id, given)
	k.holders[given] = id
	if _, ok := k.watched[given]; ok {
		k.watched[given] = id
	}
	k.reserve(given)
}

// reserve keeps next from returning a key.
func (k *keys) reserve(given key) {
	if given < highKey {
		k.last = max(k.last, given)
	} else {
		k.high[given] = true
	}
}

func (k *keys) reset() { *k = newKeys(k.table) }
