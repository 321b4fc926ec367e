package edit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/internal/codec"
	"github.com/cairn/cairn/internal/base/jsontext"
)

// Kind returns the kind of component that is saved under a name, or nil.
func (d *Document) Kind(name string) AnyKind {
	if i := slices.IndexFunc(d.kinds, func(k AnyKind) bool { return k.Name() == name }); i >= 0 {
		return d.kinds[i]
	}
	return nil
}

// ParseComponent reads a component as a scene file spells it, such as {"shape": "box"}.
// So a program can use a component without importing its type.
func (d *Document) ParseComponent(kind AnyKind, text string) (Value, error) {
	src, err := jsontext.Parse([]byte(text))
	if err != nil {
		return Value{}, err
	}
	value, _, err := kind.decode(src, codec.NewAssets(d.library, "", map[asset.ID]string{}))
	return value, err
}

// ParseSettings replaces the settings of a name, as a scene file spells them. It is no
// edit, so it cannot be undone. It does nothing if no settings have that name.
func (d *Document) ParseSettings(name, text string) error {
	settings := d.settingsNamed(name)
	src, err := jsontext.Parse([]byte(text))
	if settings == nil || err != nil {
		return err
	}
	apply, _, err := settings.decode(src, codec.NewAssets(d.library, "", map[asset.ID]string{}))
	if err == nil {
		apply()
	}
	return err
}

// Attach gives the component to an entity at once, as part of no edit. It suits a scene's Spawn.
func (v Value) Attach(_ *entity.World, id entity.ID) {
	if v.data != nil {
		v.kind.put(id, v)
	}
}

// SelectNamed selects the first entity with a name, as a flag might ask. For "" it does nothing.
func (d *Document) SelectNamed(name string) error {
	if name == "" {
		return nil
	}
	for id, has := range entity.TableOf[Name](d.world).All() {
		if string(*has) == name {
			d.Select(id)
			return nil
		}
	}
	return fmt.Errorf("there is no entity named %q to select", name)
}

// Extension ends the name of a scene file.
const Extension = ".json"

// IsScene reports whether a path has the extension of a scene file.
func IsScene(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }
