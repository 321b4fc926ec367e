package sandbox

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func TestScriptsCompute(t *testing.T) {
	var said string
	require.NoError(t, Run("a.lua", []byte(`
		function twice(x) return 2 * x end
		local list = {3, 1, 2}
		table.sort(list, function(a, b) return a > b end)
		for i, n in ipairs(list) do list[i] = ("%02d"):format(twice(n)) end
		say(table.concat(list, ("-"):rep(2)) .. math.floor(2.5))`), Functions{"say": func(state *lua.LState) int {
		said = state.CheckString(1)
		return 0
	}}))
	assert.Equal(t, "06--04--022", said)
}

func TestScriptsAreKeptIn(t *testing.T) {
	for _, name := range strings.Fields("io os require dofile loadfile load loadstring package debug coroutine getfenv setmetatable pcall _G math.random string.gsub") {
		assert.EqualError(t, Run("a.lua", []byte("\nlocal x = "+name), nil), "a.lua:2: "+name+" is not defined here")
	}
	for script, want := range map[string]string{
		`local x = ("a"):find("b")`:                  "string.find is not defined",
		`while true do end`:                          "stopped after 1s",
		`local s = "x" while true do s = s .. s end`: "at most 4096 bytes",
		`local s = ("x"):rep(2^40)`:                  "at most 4096 bytes",
		`local function f() return 1 + f() end f()`:  "stack overflow",
		`error("mine")`:                              "mine",
		`x = = 1`:                                    `syntax error near "="`,
		`if true then`:                               "at the end of the file",
		`break`:                                      "no loop",

		`local all = {} for i = 1, 1e9 do all[i] = {[60000] = 1} end`: "stopped after",
	} {
		err := Run("a.lua", []byte("\n"+script), nil)
		require.ErrorContains(t, err, want, script)
		assert.Regexp(t, "^a.lua:2: [^\n]*$", err.Error())
	}
	assert.ErrorContains(t, Run("a.lua", make([]byte, maxSourceBytes+1), nil), "at most 256 KiB")
}
