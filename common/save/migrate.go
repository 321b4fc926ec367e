package save

import (
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// Migration turns the data of one version into that of the next. Make one with [Migrate].
type Migration struct {
	// Initial is the file's initial value, whose type the migration cannot know.
	run func(data jsontext.Value, initial any) (jsontext.Value, error)
}

// Migrate returns a migration between two structs, which need have only the fields that change. Next starts with the file's
// values, wherever their names and types still fit. A field that only Old has is dropped, and one that neither has is kept.
func Migrate[Old, New any](change func(old Old, next *New)) Migration {
	oldType, newType := compile(new(Old)), compile(new(New))
	fits := func(name string, member jsontext.Value) bool {
		_, err := decodeMembers(newType, new(New), func(w *jsontext.Writer) { copyMember(w, name, member) })
		return err == nil && newType.Has(name)
	}
	return Migration{func(data jsontext.Value, initial any) (none jsontext.Value, err error) {
		var old Old
		if _, err := oldType.Decode(data, reflected(&old), codec.NoAssets()); err != nil {
			return none, err
		}
		next, _ := initial.(New) // If New is the file's own type, its new fields must not start as zero.
		newType.Copy(reflected(&next), reflected(&next))
		extra, err := decodeMembers(newType, &next, func(w *jsontext.Writer) {
			for name, member := range data.Members() {
				if !oldType.Has(name) || fits(name, member) {
					copyMember(w, name, member)
				}
			}
		})
		if err != nil {
			return none, err
		}
		change(old, &next)
		var w jsontext.Writer
		if err := encodeValue(&w, newType, &next, extra); err != nil {
			return none, err
		}
		return jsontext.Parse(w.Bytes())
	}}
}

func copyMember(w *jsontext.Writer, name string, member jsontext.Value) {
	w.Name(name)
	w.Literal(member.Source())
}

// decodeMembers reads the members that write gives over a value.
func decodeMembers[T any](t *codec.Type, value *T, write func(*jsontext.Writer)) (*codec.Extra, error) {
	var w jsontext.Writer
	w.Object(jsontext.Indented)
	write(&w)
	w.End()
	object, err := jsontext.Parse(w.Bytes())
	if err != nil {
		return nil, err
	}
	return t.Decode(object, reflected(value), codec.NoAssets())
}
