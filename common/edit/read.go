package edit

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/internal/base/fingerprint"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// A new field, component or setting needs no new version, since readers keep
// what they do not know. Only a change of meaning does. In version 1 a model
// was replaced by its entities once it had loaded, and there were no overrides.
const formatVersion = 2

// format is a kind of text that holds entities. They are written alike in all.
type format struct {
	name, noun string
	version    int64
	fields     []string
}

var sceneFormat = format{"cairn-scene", "scene", formatVersion, []string{formatField, versionField, settingsField, entitiesField}}

// The names in the file.
const (
	formatField     = "format"
	versionField    = "version"
	settingsField   = "settings"
	entitiesField   = "entities"
	idField         = "id"
	parentField     = "parent"
	nameField       = "name"
	positionField   = "position"
	rotationField   = "rotation"
	scaleField      = "scale"
	componentsField = "components"
	overrideField   = "override"
)

var entityFields = []string{idField, parentField, nameField, positionField, rotationField, scaleField, overrideField, componentsField}

// contents is a scene that has been read and checked, but has touched nothing yet.
type contents struct {
	entities []snapshot
	settings []func()
	last     key             // of a prefab: the highest id that it has ever used
	sum      fingerprint.Sum // of the file
	extra    *codec.Extra
	uuids    map[asset.ID]string
	report   *codec.Report
	files    []asset.ID  // that it names
	carried  []entity.ID // of a level: the entities that stay from the one before
}

type reader struct {
	doc            *Document
	assets         *codec.Assets
	report         *codec.Report
	componentNames []string
	version        int64
	owners         map[*instance]int // the index of each instance's entity
}

// read parses a scene whose relative paths start from folder. Errors begin with a line and column.
func (d *Document) read(data []byte, folder string) (*contents, error) {
	return d.readAs(sceneFormat, data, folder)
}

func (d *Document) readAs(f format, data []byte, folder string) (*contents, error) {
	root, err := jsontext.Parse(data)
	if err != nil {
		return nil, err
	}
	version, err := f.readHeader(root)
	if err != nil {
		return nil, err
	}
	c := &contents{uuids: map[asset.ID]string{}}
	assets := codec.NewAssets(d.library, folder, c.uuids)
	c.report, assets.Report.Later = &assets.Report, laterFields
	assets.HasEntity = idsIn(root.Member(entitiesField))
	r := reader{d, assets, c.report, knownNames(d.kinds, courseComponents), version, map[*instance]int{}}
	if f.name == clipboardFormat.name { // Its references may lead to entities that were not copied.
		assets.HasEntity = func(int64) bool { return true }
	}
	c.extra = r.keepUnknown(root, f.fields)
	if f.name != sceneFormat.name {
		r.version = formatVersion
	} else if err := r.settings(root.Member(settingsField), c); err != nil {
		return nil, err
	}
	if c.entities, err = r.entities(root.Member(entitiesField)); err == nil && f.name == prefabFormat.name {
		err = finishPrefab(root, c)
	}
	c.files = assets.Files()
	return c, err
}

// idsIn returns a function that reports whether a list of entities has an id. Only a file with references pays for it.
func idsIn(entities jsontext.Value) func(int64) bool {
	ids := sync.OnceValue(func() map[key]bool {
		found := map[key]bool{}
		for item := range entities.Items() {
			id, _ := readKey(item.Member(idField)) // Reading the entity reports a bad id.
			found[id] = true
		}
		return found
	})
	return func(id int64) bool { return ids()[key(id)] }
}

// readHeader returns the version of a file.
func (f format) readHeader(root jsontext.Value) (int64, error) {
	if name, _ := root.Member(formatField).Text(); name != f.name {
		return 0, root.Errorf("not a %s: it lacks %q: %q", f.noun, formatField, f.name)
	}
	version := root.Member(versionField)
	if version.Kind() == jsontext.Null {
		return 0, root.Errorf("the %s has no %q", f.noun, versionField)
	}
	n, err := version.Int(1, jsontext.MaxExact)
	if n > f.version {
		return 0, version.Errorf("the %s is from a newer program: it is version %d, and this one reads up to %d", f.noun, n, f.version)
	}
	return n, err
}

// optional fails unless a value is of a kind, or is missing or null.
func optional(v jsontext.Value, kind jsontext.Kind) error {
	if v.Kind() == jsontext.Null {
		return nil
	}
	return v.Expect(kind)
}

func (r reader) settings(src jsontext.Value, c *contents) error {
	var extra *codec.Extra
	for _, s := range r.doc.settings {
		r.report.Part = s.Name()
		apply, inner, err := s.decode(src.Member(s.Name()), r.assets)
		if err != nil {
			return err
		}
		c.settings, extra = append(c.settings, apply), extra.Nest(s.Name(), inner)
	}
	r.report.Part = ""
	known := knownNames(r.doc.settings, courseSettings)
	for name, member := range src.Members() {
		if r.doc.settingsNamed(name) == nil {
			r.report.Unknown("setting", name, member, known)
			extra = extra.Keep(name, member, r.assets)
		}
	}
	c.extra = c.extra.Nest(settingsField, extra)
	return optional(src, jsontext.Object)
}

func (r reader) entities(src jsontext.Value) ([]snapshot, error) {
	count := src.Len()
	list, parents := make([]snapshot, 0, count), make([]jsontext.Value, 0, count)
	var overriding []jsontext.Value
	var overridingAt []int
	indices := make(map[key]int, count)
	for item := range src.Items() {
		s, err := r.entity(item)
		if err != nil {
			return nil, err
		}
		if _, taken := indices[s.key]; taken && s.key != 0 {
			return nil, item.Member(idField).Errorf("an earlier entity also has the id %d", s.key)
		}
		indices[s.key] = len(list)
		if r.version > 1 && item.Member(overrideField).Kind() != jsontext.Null {
			overriding, overridingAt = append(overriding, item), append(overridingAt, len(list))
		}
		list, parents = append(list, s), append(parents, item.Member(parentField))
	}
	for i, parent := range parents {
		k, err := readKey(parent)
		if err != nil {
			return nil, err
		}
		if k == 0 {
			continue
		}
		var found bool
		if list[i].parent, found = indices[k]; !found {
			return nil, parent.Errorf("no entity has the id %d", k)
		}
	}
	for i, item := range overriding {
		r.report.Entity = item
		if err := r.override(item, list, overridingAt[i], indices); err != nil {
			return nil, err
		}
	}
	sorted, looped := treeOrder(list)
	if looped != outside {
		return nil, cmp.Or(parents[looped], src).Errorf("entity %d is its own ancestor", list[looped].key)
	}
	return sorted, optional(src, jsontext.Array)
}

func readKey(src jsontext.Value) (key, error) {
	if src.Kind() == jsontext.Null {
		return 0, nil
	}
	n, err := src.Int(1, jsontext.MaxExact)
	return key(n), err
}

func (r reader) entity(src jsontext.Value) (s snapshot, err error) {
	s.parent = outside
	r.report.Entity = src
	for name, member := range src.Members() {
		switch name {
		case idField:
			s.key, err = readKey(member)
		case parentField: // read once all ids are known
		case nameField:
			s.name, err = member.Text()
		case positionField, rotationField, scaleField: // read together, below
		case overrideField: // read once all ids are known
			if r.version == 1 { // It was then a name like any other, and may hold a program's own data.
				r.report.Unknown(`field ("version" must be 2 for an override), renamed "override_v1"`, name, member, nil)
				s.extra = s.extra.Keep(name+"_v1", member, r.assets)
			}
		case componentsField:
			err = r.components(member, &s)
		default:
			if slices.Contains(r.componentNames, name) {
				r.report.Unknown(`field (a component goes inside "components")`, name, member, nil)
			} else {
				r.report.Unknown("field", name, member, entityFields)
			}
			s.extra = s.extra.Keep(name, member, r.assets)
		}
		if err != nil {
			return s, err
		}
	}
	s.local, err = readTransform(src)
	return s, cmp.Or(src.Expect(jsontext.Object), err)
}

func readTransform(src jsontext.Value) (geom.Transform, error) {
	local := geom.Identity()
	err := cmp.Or(
		codec.DecodeVector(src.Member(positionField), local.Position[:]),
		codec.DecodeQuat(src.Member(rotationField), &local.Rotation),
		codec.DecodeVector(src.Member(scaleField), local.Scale[:]))
	local, ok := tidy(local)
	if err == nil && !ok {
		err = src.Member(rotationField).Errorf("a quaternion cannot be zero; no rotation is [0, 0, 0, 1]")
	}
	return local, err
}

func (r reader) components(src jsontext.Value, s *snapshot) error {
	var extra *codec.Extra
	for name, member := range src.Members() {
		kind := r.doc.Kind(name)
		if kind == nil {
			r.report.Unknown("component", name, member, r.componentNames)
			extra = extra.Keep(name, member, r.assets)
			continue
		}
		r.report.Part = kind.Name()
		value, inner, err := kind.decode(member, r.assets)
		r.report.Part = ""
		if err != nil {
			return err
		}
		s.values, extra = append(s.values, value), extra.Nest(kind.Name(), inner)
	}
	s.extra = s.extra.Nest(componentsField, extra)
	return optional(src, jsontext.Object)
}

// treeOrder puts parents before their children, and keeps the order of
// siblings. If there is a cycle it returns the index of a member, or else outside.
func treeOrder(list []snapshot) (sorted []snapshot, looped int) {
	children := make([][]int, len(list)+1) // by the parent's index, after outside
	for i := range list {
		children[list[i].parent-outside] = append(children[list[i].parent-outside], i)
	}
	sorted = make([]snapshot, 0, len(list))
	reached := make([]bool, len(list))
	type visit struct{ index, parent int }
	var stack []visit
	push := func(index, sortedIndex int) {
		for under, i := children[index-outside], 1; i <= len(under); i++ {
			stack = append(stack, visit{under[len(under)-i], sortedIndex})
		}
	}
	for push(outside, outside); len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		sorted, reached[next.index] = append(sorted, list[next.index]), true
		sorted[len(sorted)-1].parent = next.parent
		push(next.index, len(sorted)-1)
	}
	for i := range list {
		if !reached[i] { // it hangs from a cycle, so a climb from it comes round
			for ; !reached[i]; i = list[i].parent {
				reached[i] = true
			}
			return nil, i
		}
	}
	return sorted, outside
}
