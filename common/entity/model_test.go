package entity

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cairn/cairn/common/geom"
)

// model drives a World beside a slow, obvious version of it, made of maps.
type model struct {
	world    *World
	issued   []ID // None and every ID ever handed out
	reserved map[ID]bool
	living   map[ID]*modelEntity
	order    []ID // the living, in the order in which they got their parents
	rows     []ID // the table's order
	readers  []*modelReader
}

type modelEntity struct {
	parent    ID
	local     geom.Transform
	matrix    mgl32.Mat4
	touched   bool
	component int
}

type modelReader struct {
	follower     *Follower
	known, moved map[ID]bool
}

// pick favours the living, but offers reserved and stale IDs and None too.
func (m *model) pick(t *rapid.T) ID {
	if len(m.order) > 0 && rapid.IntRange(0, 3).Draw(t, "any") < 3 {
		return rapid.SampledFrom(m.order).Draw(t, "living")
	}
	return rapid.SampledFrom(m.issued).Draw(t, "id")
}

func drawTransform(t *rapid.T) geom.Transform {
	size := rapid.SampledFrom([]float32{1, -1, 0.5, 1.25, 0})
	angle := float32(rapid.IntRange(0, 3).Draw(t, "angle"))
	return turned(angle, mgl32.Vec3{size.Draw(t, "x"), size.Draw(t, "y"), 1})
}

func (m *model) matrix(id ID) mgl32.Mat4 {
	if id == None {
		return mgl32.Ident4()
	}
	return m.matrix(m.living[id].parent).Mul4(m.living[id].local.Matrix())
}

// inherits reports whether id or an ancestor passes a test.
func (m *model) inherits(id ID, test func(ID) bool) bool {
	return id != None && (test(id) || m.inherits(m.living[id].parent, test))
}

func (m *model) children(parent ID) (ids []ID) {
	for _, id := range m.order {
		if m.living[id].parent == parent {
			ids = append(ids, id)
		}
	}
	return ids
}

func (m *model) validParent(id ID) bool { return id == None || m.living[id] != nil }

func (m *model) issue(t *rapid.T, id ID) {
	require.NotContains(t, m.issued, id)
	m.issued = append(m.issued, id)
}

func (m *model) add(id, parent ID, local geom.Transform) {
	e := &modelEntity{parent: parent, local: local, matrix: local.Matrix()}
	if parent != None {
		e.matrix = m.living[parent].matrix.Mul4(e.matrix)
	}
	m.living[id], m.order = e, append(m.order, id)
}

func without(ids []ID, id ID) []ID {
	return slices.DeleteFunc(ids, func(other ID) bool { return other == id })
}

func (m *model) reserve(t *rapid.T) {
	id := m.world.Reserve()
	m.issue(t, id)
	m.reserved[id] = true
}

func (m *model) create(t *rapid.T) {
	id, parent, local := rapid.SampledFrom(m.issued).Draw(t, "id"), m.pick(t), drawTransform(t)
	err := m.world.Create(id, parent, local)
	require.Equal(t, m.reserved[id] && m.validParent(parent), err == nil)
	if err == nil {
		delete(m.reserved, id)
		m.add(id, parent, local)
	}
}

func (m *model) spawn(t *rapid.T) {
	for range rapid.IntRange(1, 4).Draw(t, "count") {
		parent, local := m.pick(t), drawTransform(t)
		id, err := m.world.Spawn(parent, local)
		require.Equal(t, m.validParent(parent), err == nil)
		if err == nil {
			m.issue(t, id)
			m.add(id, parent, local)
		}
	}
}

func (m *model) destroy(t *rapid.T) {
	id := m.pick(t)
	m.world.Destroy(id)
	delete(m.reserved, id)
	if m.living[id] != nil {
		m.dropSubtree(id)
	}
}

func (m *model) dropSubtree(id ID) {
	for _, child := range m.children(id) {
		m.dropSubtree(child)
	}
	m.dropRow(id)
	m.order = without(m.order, id)
	delete(m.living, id)
}

func (m *model) dropRow(id ID) {
	if row := slices.Index(m.rows, id); row >= 0 {
		last := len(m.rows) - 1
		m.rows[row] = m.rows[last]
		m.rows = m.rows[:last]
	}
}

func (m *model) setLocal(t *rapid.T) {
	id, local := m.pick(t), drawTransform(t)
	m.world.SetLocal(id, local)
	if e := m.living[id]; e != nil {
		e.local, e.touched = local, true
	}
}

func (m *model) setParent(t *rapid.T) {
	id, parent := m.pick(t), m.pick(t)
	err := m.world.SetParent(id, parent)
	switch e := m.living[id]; {
	case e == nil || !m.validParent(parent):
		require.ErrorIs(t, err, errNotAlive)
	case m.inherits(parent, func(ancestor ID) bool { return ancestor == id }):
		require.ErrorIs(t, err, ErrCycle)
		require.ErrorIs(t, m.world.Reparent(id, parent), ErrCycle)
	case e.parent == parent:
		require.NoError(t, err)
		require.NoError(t, m.world.Reparent(id, parent))
	default:
		require.NoError(t, err)
		e.parent, e.touched = parent, true
		m.order = append(without(m.order, id), id)
	}
}

func (m *model) update(*rapid.T) {
	m.world.Update()
	for id, e := range m.living {
		e.matrix = m.matrix(id)
		if m.inherits(id, func(ancestor ID) bool { return m.living[ancestor].touched }) {
			for _, r := range m.readers {
				r.moved[id] = true
			}
		}
	}
	for _, e := range m.living {
		e.touched = false
	}
}

func (m *model) setComponent(t *rapid.T) {
	id, value := m.pick(t), rapid.Int().Draw(t, "value")
	e := m.living[id]
	require.Equal(t, e != nil, TableOf[int](m.world).Set(id, value))
	if e != nil {
		e.component = value
		if !slices.Contains(m.rows, id) {
			m.rows = append(m.rows, id)
		}
	}
}

func (m *model) removeComponent(t *rapid.T) {
	id := m.pick(t)
	TableOf[int](m.world).Remove(id)
	m.dropRow(id)
}

func (m *model) follow(*rapid.T) {
	if len(m.readers) == 3 {
		m.readers[1].follower.Close()
		m.readers = slices.Delete(m.readers, 1, 2)
	}
	m.readers = append(m.readers, &modelReader{m.world.Follow(), map[ID]bool{}, map[ID]bool{}})
}

func (m *model) read(t *rapid.T) {
	r := m.readers[rapid.IntRange(0, len(m.readers)-1).Draw(t, "reader")]
	m.readSome(t, r, rapid.IntRange(0, 3).Draw(t, "limit"))
}

// readSome breaks off after limit changes, unless limit is 0.
func (m *model) readSome(t *rapid.T, r *modelReader, limit int) {
	for change := range r.follower.Changes() {
		id := change.ID
		require.Equal(t, change.Kind != Gone, m.living[id] != nil, change)
		require.Equal(t, change.Kind != Appeared, r.known[id], change)
		switch change.Kind {
		case Appeared:
			for other := range r.known {
				require.NotEqual(t, other.Index(), id.Index(), "%v must go before %v appears", other, id)
			}
			r.known[id] = true
		case Moved:
			require.True(t, r.moved[id], change)
		case Gone:
			delete(r.known, id)
		}
		delete(r.moved, id)
		if limit--; limit == 0 {
			return
		}
	}
	require.ElementsMatch(t, m.order, slices.Collect(maps.Keys(r.known)))
	for id := range m.living {
		require.False(t, r.moved[id], "%v moved unreported", id)
	}
}

func (m *model) check(t *rapid.T) {
	w, table := m.world, TableOf[int](m.world)
	require.Equal(t, len(m.living), w.Len())
	for _, id := range m.issued {
		require.Equal(t, m.living[id] != nil, w.Alive(id))
		require.Equal(t, m.children(id), slices.Collect(w.Children(id)))
		require.Equal(t, slices.Contains(m.rows, id), table.Get(id) != nil)
	}
	for _, id := range m.order {
		e, got := m.living[id], w.Matrix(id)
		require.Equal(t, e.parent, w.Parent(id))
		require.Equal(t, e.local, w.Local(id))
		require.InDeltaSlice(t, e.matrix[:], got[:], 1e-3)
	}
	row := 0
	for id, value := range table.All() {
		require.Equal(t, m.rows[row], id)
		require.Equal(t, m.living[id].component, *value)
		require.Same(t, value, table.Get(id))
		row++
	}
	require.Len(t, m.rows, row)
	require.Equal(t, row, table.Len())
}

func TestWorldAgreesWithModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &model{world: NewWorld(), issued: []ID{None}, reserved: map[ID]bool{}, living: map[ID]*modelEntity{}}
		m.follow(t)
		actions := map[string]func(*rapid.T){
			"reserve": m.reserve, "create": m.create, "spawn": m.spawn, "destroy": m.destroy,
			"setLocal": m.setLocal, "setParent": m.setParent, "update": m.update,
			"setComponent": m.setComponent, "removeComponent": m.removeComponent,
			"follow": m.follow, "read": m.read, "": m.check,
		}
		for range 4 { // one round is too short to grow an interesting tree
			t.Repeat(actions)
		}
		for _, r := range m.readers {
			m.readSome(t, r, 0)
		}
	})
}
