package main

import (
	"fmt"
	"strings"
)

// cTypes maps Go's number types to the C types that cross the cgo boundary.
var cTypes = map[string]string{
	"uint32": "uint32_t", "uint64": "uint64_t", "int32": "int32_t",
	"uint": "size_t", "uintptr": "uintptr_t", "float32": "float",
}

// writeCommands writes a Go function for each command, and the C function
// through which it calls: Go cannot call a C function pointer itself.
func (b *binding) writeCommands(src *source) {
	src.line("/*\n#include <stddef.h>\n#include <stdint.h>\n")
	for _, name := range wantedCommands {
		b.writeTrampoline(src, b.commands[name])
	}
	src.line("*/\nimport \"C\"\n\nimport \"unsafe\"\n")
	src.line("var commands = [...]command{")
	for _, name := range wantedCommands {
		src.line("{name: %q},", name)
	}
	src.line("}\n")
	for index, name := range wantedCommands {
		f := function{binding: b, xmlCommand: b.commands[name], index: index}
		f.write(src)
	}
}

func (b *binding) cType(d xmlDecl) string {
	switch {
	case d.pointer():
		return "void*"
	case d.Type == "void":
		return "void"
	}
	return cTypes[b.underlying(d.Type)]
}

func (b *binding) writeTrampoline(src *source, c xmlCommand) {
	var types, params, args []string
	for i, p := range c.Params {
		types = append(types, b.cType(p))
		params = append(params, fmt.Sprintf("%s a%d", b.cType(p), i))
		args = append(args, fmt.Sprintf("a%d", i))
	}
	result, verb := b.cType(c.Proto), "return "
	if result == "void" {
		verb = ""
	}
	src.line("static %s call_%s(uintptr_t f, %s) { %s((%[1]s (*)(%[5]s))f)(%[6]s); }",
		result, c.Proto.Name, commas(params), verb, commas(types), commas(args))
}

func commas(items []string) string { return strings.Join(items, ", ") }

// function collects the pieces of one Go function, parameter by parameter.
type function struct {
	*binding
	xmlCommand
	index int

	params, args  []string
	before, after source // statements around the call
	outType       string // the Go type of what the command puts out, if anything
	listed        string // the element type, if the command is called twice for a list
	countType     string // the Go type of that list's count
}

func (f *function) write(src *source) {
	for _, p := range f.Params {
		f.addParam(p)
	}
	name := f.Proto.Name
	fallible := f.Proto.Type == "VkResult"
	// Some commands have several kinds of success, such as a suboptimal swapchain.
	withStatus := strings.Contains(f.Success, ",") && f.listed == "" && !strings.HasPrefix(name, "vkCreate")
	if f.Proto.Type == "VkDeviceAddress" { // the only value that a command returns, but for a result
		f.outType = "uint64"
	}
	var results []string
	if f.outType != "" {
		results = append(results, "out "+f.outType)
	}
	if withStatus {
		results = append(results, "status Result")
	}
	if fallible {
		results = append(results, "err error")
	}

	src.line("// %s calls %s.", goName(name), name)
	src.line("func %s(%s) (%s) {", goName(name), commas(f.params), commas(results))
	if fallible {
		src.line("if err = commands[%d].require(); err != nil {\nreturn\n}", f.index)
	}
	if f.before.Len() > 0 {
		src.line("a := takeArena()\ndefer a.release()\n%s", strings.TrimSpace(f.before.String()))
	}
	call := fmt.Sprintf("C.call_%s(commands[%d].address, %s)", name, f.index, commas(f.args))
	switch {
	case f.listed != "" && fallible:
		src.line("list, result := enumerate[%s, %s](a, func(count, items unsafe.Pointer) Result {\nreturn Result(%s)\n})", f.listed, f.countType, call)
	case f.listed != "":
		src.line("list, _ := enumerate[%s, %s](a, func(count, items unsafe.Pointer) Result {\n%s\nreturn Success\n})", f.listed, f.countType, call)
	case fallible:
		src.line("result := Result(%s)", call)
	case f.Proto.Type == "VkDeviceAddress":
		src.line("out = uint64(%s)", call)
	default:
		src.line("%s", call)
	}
	if fallible {
		src.line("if result < 0 {\nerr = &Error{Call: %q, Result: result}\nreturn\n}", name)
	}
	if withStatus {
		src.line("status = result")
	}
	f.addBookkeeping()
	src.Write(f.after.Bytes())
	if len(results) > 0 {
		src.line("return")
	}
	src.line("}\n")
}

func (f *function) addParam(p xmlDecl) {
	name := paramName(p.Name)
	arrays := f.countedBy("", p, f.Params)
	switch {
	case f.alwaysZero("", p) && p.pointer():
		f.args = append(f.args, "nil")
	case f.alwaysZero("", p):
		f.args = append(f.args, "0")
	case len(arrays) > 0 && p.pointer():
		f.args, f.countType = append(f.args, "count"), f.underlying(p.Type)
	case len(arrays) > 0:
		// An array that the command creates has the length of the one it is given.
		if last := len(arrays) - 1; last > 0 && arrays[last].writable() {
			arrays = arrays[:last]
		}
		f.args = append(f.args, fmt.Sprintf("C.%s(%s)", f.cType(p), countOf(p, arrays, paramName)))
	case p.writable() && p.count() != "":
		f.addListOutput(p)
	case p.writable():
		f.addOutput(p)
	case p.pointer():
		f.params = append(f.params, name+" "+f.goType(p))
		f.before.line("var %s unsafe.Pointer", p.Name)
		f.writeCopy(&f.before, p, name, p.Name)
		f.args = append(f.args, p.Name)
	default:
		f.params = append(f.params, name+" "+f.goType(p))
		if p.Type == "VkBool32" {
			name = "bool32(" + name + ")"
		}
		f.args = append(f.args, fmt.Sprintf("C.%s(%s)", f.cType(p), name))
	}
}

// addOutput handles a parameter that receives one value.
func (f *function) addOutput(p xmlDecl) {
	cType := f.cName(p.Type)
	if p.Type == "void" {
		cType = "unsafe.Pointer"
	}
	f.before.line("filled := placeList[%s](a, 1)", cType)
	f.args = append(f.args, "address(filled)")
	switch {
	case f.extensible(p.Type): // the caller says what is to be filled in
		f.params = append(f.params, paramName(p.Name)+" "+f.goType(p))
		f.before.line("%s.toC(a, &filled[0])", paramName(p.Name))
		f.writeCopyBack(&f.after, p.Type, "filled[0]", paramName(p.Name))
		return
	case p.Type == "void":
		f.outType = cType
	default:
		f.outType = strings.TrimPrefix(f.goType(p), "*")
	}
	f.writeCopyBack(&f.after, p.Type, "filled[0]", "out")
}

// addListOutput handles a parameter that receives an array.
func (f *function) addListOutput(p xmlDecl) {
	if p.Type == "void" && f.countType != "" { // The driver says how many bytes there are.
		f.listed, f.outType = "byte", "[]byte"
		f.before.line("// The first call counts and the second fills in.")
		f.args = append(f.args, "items")
		f.after.line("out = append(out, list...)")
		return
	}
	if p.Type == "void" { // raw bytes go into the caller's slice
		f.params = append(f.params, paramName(p.Name)+" []byte")
		f.before.line("list := placeList[byte](a, len(%s))", paramName(p.Name))
		f.args = append(f.args, "address(list)")
		f.after.line("copy(%s, list)", paramName(p.Name))
		return
	}
	if length := f.knownLength(p); length != "" {
		f.before.line("list := placeList[%s](a, %s)", f.cName(p.Type), length)
		f.args = append(f.args, "address(list)")
	} else {
		f.listed = f.cName(p.Type)
		f.before.line("// The first call counts and the second fills in.")
		f.args = append(f.args, "items")
	}
	f.outType = f.goType(p)
	f.after.line("out = make(%s, len(list))\nfor i := range list {", f.outType)
	f.writeCopyBack(&f.after, p.Type, "list[i]", "out[i]")
	f.after.line("}")
}

// knownLength returns the length of an output array if the input gives it.
func (f *function) knownLength(p xmlDecl) string {
	if info, member, ok := strings.Cut(p.count(), "->"); ok {
		for _, other := range f.Params {
			if other.Name != info {
				continue
			}
			t := f.types[other.Type]
			if arrays := f.countedBy(t.Name, xmlDecl{Name: member}, t.Members); len(arrays) > 0 {
				return fmt.Sprintf("len(%s.%s)", paramName(info), fieldName(arrays[0].Name))
			}
		}
		return fmt.Sprintf("int(%s.%s)", paramName(info), fieldName(member))
	}
	for _, other := range f.Params {
		if other.count() == p.count() && !other.writable() {
			return "len(" + paramName(other.Name) + ")"
		}
	}
	return ""
}

// addBookkeeping counts live objects, and loads the commands of a new instance.
func (f *function) addBookkeeping() {
	name := f.Proto.Name
	switch {
	case name == "vkDestroySurfaceKHR": // the window system created it, uncounted
	case strings.HasPrefix(name, "vkCreate") && strings.HasPrefix(f.outType, "[]"):
		f.after.line("liveObjects.Add(int64(len(out)))")
	case strings.HasPrefix(name, "vkCreate"), name == "vkAllocateMemory":
		f.after.line("liveObjects.Add(1)")
	case strings.HasPrefix(name, "vkDestroy"), name == "vkFreeMemory":
		object := f.Params[len(f.Params)-2] // the allocator comes last
		f.after.line("if %s != 0 {\nliveObjects.Add(-1)\n}", paramName(object.Name))
	}
	if name == "vkCreateInstance" {
		f.after.line("loadCommands(out)")
	}
}
