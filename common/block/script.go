package block

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cairn/cairn/common/block/internal/sandbox"
	"github.com/cairn/cairn/common/picture"
	"github.com/cairn/cairn/internal/base/sidefile"
)

// scriptVersion rises only if a call or a field changes its meaning.
const scriptVersion = 1

// maxEmission is well within what the G-buffer holds.
const maxEmission = 100

// script is one Lua file that is adding to a set.
type script struct {
	set       *Set
	tiles     *packer
	textures  []*texture
	versioned bool
}

// texture is a picture that a script has named.
type texture struct {
	name  string
	where string // the file and line that did, with a colon
	tile  *image.NRGBA
}

// run reads the textures only when the script has ended, so that its limits do not apply to them.
func (s *script) run(name string, source []byte, read func(name string) ([]byte, error)) error {
	if err := sandbox.Run(name, source, sandbox.Functions{"version": s.version, "block": s.block, "item": s.item}); err != nil {
		return err
	}
	for _, t := range s.textures {
		data, err := read(t.name)
		if err != nil {
			return fmt.Errorf("%s texture %s: %w", t.where, t.name, sidefile.Cause(err))
		}
		decoded, err := picture.Decode(t.name, data)
		if err != nil {
			return fmt.Errorf("%s %w", t.where, err)
		}
		t.tile = fit(decoded)
	}
	return nil
}

func (s *script) texture(state *lua.LState, name string) *texture {
	i := slices.IndexFunc(s.textures, func(t *texture) bool { return t.name == name })
	if i < 0 {
		i, s.textures = len(s.textures), append(s.textures, &texture{name: name, where: state.Where(1)})
	}
	return s.textures[i]
}

// check ends the script, at the line of its call, if there is an error.
func check(state *lua.LState, err error) {
	if err != nil {
		state.RaiseError("%v", err)
	}
}

func (s *script) version(state *lua.LState) int {
	if version := state.CheckNumber(1); version != scriptVersion {
		state.RaiseError("the script is of version %v, and this program reads version %d", version, scriptVersion)
	}
	s.versioned = true
	return 0
}

func (s *script) block(state *lua.LState) int {
	f := s.fields(state, "name", "texture", "top", "bottom", "tint", "transparent", "emission")
	t := Type{Name: f.text("name", ""), Transparent: f.flag("transparent"), Emission: float32(f.number("emission", maxEmission))}
	if t.Name == s.set.Types[Air].Name || t.Name == s.set.Types[Unknown].Name {
		state.RaiseError("the name %q is reserved", t.Name)
	}
	side, color := f.text("texture", ""), f.tint("tint")
	tile := func(name string) uint32 {
		number, err := s.tiles.add(tileKey{s.texture(state, name), color})
		check(state, err)
		return number
	}
	t.Side, t.Top, t.Bottom = tile(side), tile(f.text("top", side)), tile(f.text("bottom", side))
	check(state, s.set.define(t))
	return 0
}

func (s *script) item(state *lua.LState) int {
	f := s.fields(state, "name", "block")
	name := f.text("block", "")
	if s.set.ID(name) == Unknown || s.set.ID(name) == Air {
		state.RaiseError("no block named %q has been defined yet", name)
	}
	check(state, s.set.offer(Item{Name: f.text("name", name), Block: s.set.ID(name)}))
	return 0
}

// fields is the table that a call was given. Its methods end the script if a value is wrong.
type fields struct {
	state *lua.LState
	table *lua.LTable
}

// fields refuses all but the known names, so that a misspelt one is not silently ignored.
func (s *script) fields(state *lua.LState, known ...string) fields {
	if !s.versioned {
		state.RaiseError("the script must start with version(%d)", scriptVersion)
	}
	f := fields{state, state.CheckTable(1)}
	f.table.ForEach(func(key, _ lua.LValue) {
		if !slices.Contains(known, key.String()) {
			state.RaiseError("there is no field %q: want %s", key, strings.Join(known, ", "))
		}
	})
	return f
}

func (f fields) want(name, what string) { f.state.RaiseError("%s must be %s", name, what) }

// text is required if there is no fallback.
func (f fields) text(name, fallback string) string {
	value := f.table.RawGetString(name)
	text, ok := value.(lua.LString)
	if value != lua.LNil && (!ok || text == "") || value == lua.LNil && fallback == "" {
		f.want(name, "a string that is not empty")
	}
	return cmp.Or(strings.ToValidUTF8(string(text), "\uFFFD"), fallback)
}

func (f fields) flag(name string) bool {
	value := f.table.RawGetString(name)
	if value != lua.LNil && value.Type() != lua.LTBool {
		f.want(name, "true or false")
	}
	return value == lua.LTrue
}

func (f fields) number(name string, most float64) float64 {
	value := f.table.RawGetString(name)
	number, ok := within(value, most)
	if value != lua.LNil && !ok {
		f.want(name, fmt.Sprintf("a number from 0 to %g", most))
	}
	return number
}

func (f fields) tint(name string) tint {
	value, color := f.table.RawGetString(name), tint{1, 1, 1}
	list, ok := value.(*lua.LTable)
	ok = ok && list.Len() == len(color)
	for i := 0; ok && i < len(color); i++ {
		color[i], ok = within(list.RawGetInt(i+1), 1)
	}
	if value != lua.LNil && !ok {
		f.want(name, "three numbers from 0 to 1, such as {1, 0.5, 0}")
	}
	return color
}

func within(value lua.LValue, most float64) (float64, bool) {
	number, ok := value.(lua.LNumber)
	return float64(number), ok && !math.IsNaN(float64(number)) && number >= 0 && float64(number) <= most
}
