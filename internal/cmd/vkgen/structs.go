package main

import (
	"fmt"
	"strings"
)

// The debug messenger's function pointer and user data become one Go field.
const (
	callbackMember = "pfnUserCallback"
	userDataMember = "pUserData"
)

// visible reports whether a member is a field of the Go struct.
func (b *binding) visible(t xmlType, m xmlDecl) bool {
	switch m.Name {
	case "sType", "pNext", callbackMember, userDataMember:
		return false
	}
	return !b.alwaysZero(t.Name, m) && len(b.countedBy(t.Name, m, t.Members)) == 0
}

// writeStructs writes the structs as users see them.
func (b *binding) writeStructs(src *source) {
	for _, t := range b.usedOf("struct") {
		src.line("// %s is %s.\ntype %[1]s struct {", goName(t.Name), t.Name)
		for _, m := range t.Members {
			if b.visible(t, m) {
				src.line("%s %s", fieldName(m.Name), b.goType(m))
			} else if m.Name == callbackMember {
				src.line("Callback DebugCallback")
			}
		}
		for _, chained := range b.chains(t.Name) {
			src.line("%s *%[1]s // chained to pNext unless nil", goName(chained))
		}
		src.line("}\n")
	}
}

// writeMarshalling writes the twins that have C's layout, and the copying to and from them.
func (b *binding) writeMarshalling(src *source) {
	src.line("import \"unsafe\"\n")
	for _, t := range b.usedOf("struct") {
		if !b.mirrored(t.Name) {
			continue
		}
		src.line("type %s struct {", b.cName(t.Name))
		for _, m := range t.Members {
			src.line("%s %s", unreserved(m.Name), b.mirrorType(m))
		}
		src.line("}\n")
		if b.inputs[t.Name] {
			b.writeToC(src, t)
		}
		if b.outputs[t.Name] {
			b.writeFromC(src, t)
		}
	}
}

func (b *binding) mirrorType(m xmlDecl) string {
	switch {
	case m.Name == userDataMember:
		return "DebugCallback"
	case m.pointer(), m.Name == callbackMember:
		return "unsafe.Pointer"
	}
	return b.brackets(m) + b.cName(m.Type)
}

func (b *binding) writeToC(src *source, t xmlType) {
	src.line("func (s *%s) toC(a *arena, c *%s) {", goName(t.Name), b.cName(t.Name))
	for _, m := range t.Members {
		from, to := "s."+fieldName(m.Name), "c."+unreserved(m.Name)
		arrays := b.countedBy(t.Name, m, t.Members)
		switch {
		case m.Name == "sType":
			src.line("c.sType = %s", constantName(m.SType))
		case m.Name == callbackMember:
			src.line("c.%s, c.%s = debugTrampoline(), s.Callback", callbackMember, userDataMember)
		case len(arrays) > 0:
			src.line("%s = %s", to, countOf(m, arrays, func(name string) string { return "s." + fieldName(name) }))
		case !b.visible(t, m):
		case b.mirrored(m.Type) && !m.pointer():
			src.line("%s.toC(a, &%s)", from, to)
		default:
			b.writeCopy(src, m, from, to)
		}
	}
	for _, chained := range b.chains(t.Name) {
		src.line("if s.%s != nil {\nnext := place[%s](a)\ns.%[1]s.toC(a, next)", goName(chained), b.cName(chained))
		src.line("next.pNext, c.pNext = c.pNext, unsafe.Pointer(next)\n}")
	}
	src.line("}\n")
}

// countOf returns the expression for a count, given the arrays that share it.
func countOf(count xmlDecl, arrays []xmlDecl, variable func(string) string) string {
	lengths := make([]string, len(arrays))
	for i, array := range arrays {
		lengths[i] = "len(" + variable(array.Name) + ")"
	}
	if len(arrays) > 1 {
		return fmt.Sprintf("%s(sharedCount(%s))", goName(count.Type), strings.Join(lengths, ", "))
	}
	return fmt.Sprintf("%s(%s)", goName(count.Type), lengths[0])
}

// writeCopy writes the statement that sets a C value from a Go one. Loops are
// spelled out, since a function value would make its argument escape to the heap.
func (b *binding) writeCopy(src *source, d xmlDecl, from, to string) {
	switch {
	case d.Type == "char" && d.count() != "":
		src.line("%s = a.strings(%s)", to, from)
	case d.Type == "char":
		src.line("%s = a.string(%s)", to, from)
	case d.Type == "VkBool32":
		src.line("%s = bool32(%s)", to, from)
	case d.count() != "" && b.mirrored(d.Type):
		src.line("if len(%s) > 0 {\nlist := placeList[%s](a, len(%[1]s))", from, b.cName(d.Type))
		src.line("for i := range list {\n%s[i].toC(a, &list[i])\n}\n%s = address(list)\n}", from, to)
	case d.count() != "":
		src.line("%s = copyList(a, %s)", to, from)
	case d.pointer() && b.mirrored(d.Type):
		src.line("if %s != nil {\none := place[%s](a)\n%[1]s.toC(a, one)\n%[3]s = unsafe.Pointer(one)\n}", from, b.cName(d.Type), to)
	case d.pointer():
		src.line("%s = copyOne(a, %s)", to, from)
	default:
		src.line("%s = %s", to, from)
	}
}

func (b *binding) writeFromC(src *source, t xmlType) {
	src.line("func (s *%s) fromC(c *%s) {", goName(t.Name), b.cName(t.Name))
	for _, m := range t.Members {
		if b.visible(t, m) {
			b.writeCopyBack(src, m.Type, "c."+unreserved(m.Name), "s."+fieldName(m.Name))
		}
	}
	for _, chained := range b.chains(t.Name) {
		src.line("if s.%s != nil {\ns.%[1]s.fromC((*%s)(findInChain(c.pNext, %s)))\n}",
			goName(chained), b.cName(chained), constantName(b.types[chained].Members[0].SType))
	}
	src.line("}\n")
}

// writeCopyBack writes the statement that sets a Go value from a C one.
func (b *binding) writeCopyBack(src *source, typ, from, to string) {
	switch {
	case typ == "char":
		src.line("%s = goString(%s[:])", to, from)
	case typ == "VkBool32":
		src.line("%s = %s != 0", to, from)
	case b.mirrored(typ):
		src.line("%s.fromC(&%s)", to, from)
	default:
		src.line("%s = %s", to, from)
	}
}

// writeLayoutTable lists every struct for the test that checks it against the C headers.
func (b *binding) writeLayoutTable(src *source) {
	src.line("import \"reflect\"\n\nvar cLayouts = map[string]reflect.Type{")
	for _, t := range b.usedOf("struct") {
		src.line("%q: reflect.TypeFor[%s](),", t.Name, b.cName(t.Name))
	}
	src.line("}")
}
