// Package sandbox runs Lua that describes data. A script can compute, and call
// the functions that it is given. It can reach no file, process or network, and
// is stopped if it takes too much time or memory.
package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/cairn/cairn/internal/base/text"
)

// Functions are what a script may call besides the safe part of Lua's library, by name.
type Functions map[string]lua.LGFunction

// allowed is that safe part. Patterns are left out since a match cannot be
// interrupted, and random numbers since a script must mean the same every time.
var allowed = map[string]string{
	lua.BaseLibName:   "assert error ipairs next pairs select tonumber tostring type unpack",
	lua.MathLibName:   "abs acos asin atan atan2 ceil cos deg exp floor fmod huge log max min modf pi pow rad sin sqrt tan",
	lua.StringLibName: "byte char format len lower rep reverse sub upper",
	lua.TabLibName:    "concat insert remove sort",
}

// Run runs one script by itself. An error is one line, which starts with the name and, if there is one, the line.
func Run(name string, source []byte, functions Functions) error {
	if len(source) > maxSourceBytes {
		return fmt.Errorf("%s: a script may be at most %d KiB", name, maxSourceBytes>>10)
	}
	source, err := text.Decode(source)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	script, err := state.Load(bytes.NewReader(source), name)
	if err == nil {
		script.Env = environment(state, functions)
		state.SetContext(newLimits(state))
		err = state.CallByParam(lua.P{Fn: script, Protect: true})
	}
	return explain(name, source, err)
}

// environment returns the only globals that a script sees.
func environment(state *lua.LState, functions Functions) *lua.LTable {
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenMath, lua.OpenString, lua.OpenTable} {
		state.Push(state.NewFunction(open))
		state.Call(0, 0)
	}
	state.SetField(state.GetGlobal(lua.StringLibName), "rep", state.NewFunction(repeat))
	globals := strict(state, "")
	for library, names := range allowed {
		from, to := lua.LValue(state.G.Global), globals
		if library != lua.BaseLibName {
			from, to = state.GetGlobal(library), strict(state, library+".")
			globals.RawSetString(library, to)
		}
		for name := range strings.FieldsSeq(names) {
			to.RawSetString(name, state.GetField(from, name))
		}
	}
	// A string's methods are another way into its library.
	state.SetField(state.GetMetatable(lua.LString("")), "__index", globals.RawGetString(lua.StringLibName))
	return state.SetFuncs(globals, functions)
}

// strict returns a table in which a missing name is an error, and not nil.
func strict(state *lua.LState, prefix string) *lua.LTable {
	table := state.NewTable()
	state.SetMetatable(table, state.SetFuncs(state.NewTable(), Functions{"__index": func(state *lua.LState) int {
		state.RaiseError("%s%s is not defined here", prefix, state.Get(2))
		return 0
	}}))
	return table
}

func explain(name string, source []byte, err error) error {
	failure, ok := errors.AsType[*lua.ApiError](err)
	if !ok {
		return err
	}
	if syntax, ok := errors.AsType[*parse.Error](failure.Cause); ok {
		if syntax.Pos.Line == parse.EOF {
			lines := 1 + strings.Count(strings.TrimRight(string(source), "\r\n"), "\n")
			return fmt.Errorf("%s:%d: %s at the end of the file", name, lines, syntax.Message)
		}
		return fmt.Errorf("%s:%d: %s near %q", name, syntax.Pos.Line, syntax.Message, syntax.Token)
	}
	if compile, ok := errors.AsType[*lua.CompileError](failure.Cause); ok {
		return fmt.Errorf("%s:%d: %s", name, compile.Line, compile.Message)
	}
	text, _, _ := strings.Cut(failure.Object.String(), "\n")
	if !strings.HasPrefix(text, name+":") {
		text = name + ": " + text
	}
	return errors.New(text)
}
