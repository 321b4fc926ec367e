package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// binding is the set of types that the wanted commands reach.
type binding struct {
	*registry
	used    map[string]bool
	inputs  map[string]bool // structs that Go hands to Vulkan
	outputs map[string]bool // structs that Vulkan fills in
}

func newBinding(reg *registry) (*binding, error) {
	b := &binding{reg, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, name := range wantedChains {
		if reg.types[name].Extends == "" {
			return nil, fmt.Errorf("the registry has no struct %s that extends another", name)
		}
	}
	for _, name := range wantedCommands {
		command, ok := reg.commands[name]
		if !ok {
			return nil, fmt.Errorf("the registry has no command %s", name)
		}
		for _, param := range command.Params {
			if b.alwaysZero("", param) {
				continue
			}
			if param.writable() {
				b.use(param.Type, b.outputs)
			}
			if !param.writable() || b.extensible(param.Type) {
				b.use(param.Type, b.inputs)
			}
		}
	}
	b.use("VkResult", b.outputs)
	return b, nil
}

// use adds a type, and all that it refers to, for travel in one direction.
func (b *binding) use(name string, direction map[string]bool) {
	if direction[name] {
		return
	}
	direction[name] = true
	b.used[strings.Replace(name, "FlagBits", "Flags", 1)] = true
	if b.types[name].Category != "struct" {
		return
	}
	for _, member := range b.types[name].Members {
		if !b.alwaysZero(name, member) {
			b.use(member.Type, direction)
		}
	}
	for _, chained := range b.chains(name) {
		b.use(chained, direction)
	}
}

// usedOf returns the used types of one category, sorted by name.
func (b *binding) usedOf(category string) []xmlType {
	var types []xmlType
	for _, name := range slices.Sorted(maps.Keys(b.used)) {
		if b.types[name].Category == category {
			types = append(types, b.types[name])
		}
	}
	return types
}

// chains returns the wanted structs that can extend the named one.
func (b *binding) chains(name string) []string {
	return slices.DeleteFunc(slices.Clone(wantedChains), func(chained string) bool {
		return !slices.Contains(strings.Split(b.types[chained].Extends, ","), name)
	})
}

func (b *binding) extensible(name string) bool {
	members := b.types[name].Members
	return len(members) > 0 && members[0].Name == "sType"
}

// bits returns the values of a set of flags.
func (b *binding) bits(flags xmlType) []xmlEnum { return b.values[flags.Requires+flags.BitValues] }

// alwaysZero reports whether a member or parameter is left out of the Go API:
// the allocator, flags that are reserved for the future, and the omitted list.
func (b *binding) alwaysZero(owner string, d xmlDecl) bool {
	t := b.types[d.Type]
	return d.Name == "pAllocator" || t.Category == "bitmask" && len(b.bits(t)) == 0 ||
		slices.Contains(omitted, owner+"."+d.Name)
}

// mirrored reports whether a type looks different in Go and in C, so that it
// needs an unexported twin with C's layout.
func (b *binding) mirrored(name string) bool {
	t := b.types[name]
	return t.Category == "struct" && slices.ContainsFunc(t.Members, func(m xmlDecl) bool {
		return m.pointer() || m.Type == "VkBool32" || m.Type == "char" || b.alwaysZero(name, m) || b.mirrored(m.Type)
	})
}

// cName returns the Go type that has the C layout of the named type.
func (b *binding) cName(name string) string {
	switch {
	case b.mirrored(name):
		return "c" + goName(name)
	case b.types[name].Category == "bitmask" && !b.used[name]:
		return "uint32"
	}
	return goName(name)
}

// brackets returns "[N]" for a fixed array, or nothing.
func (b *binding) brackets(d xmlDecl) string {
	for _, constant := range b.values["API Constants"] {
		if constant.Name == d.SizeName {
			return "[" + constant.Value + "]"
		}
	}
	if strings.Contains(d.Text, "[") {
		return fmt.Sprintf("[%d]", number(d.Text))
	}
	return ""
}

// goType returns the type of a member or parameter as users see it.
func (b *binding) goType(d xmlDecl) string {
	switch {
	case d.Type == "char" && d.count() != "":
		return "[]string"
	case d.Type == "char":
		return "string"
	case d.Type == "VkBool32":
		return "bool"
	case d.count() != "":
		return "[]" + goName(d.element())
	case d.pointer():
		return "*" + goName(d.Type)
	}
	return b.brackets(d) + goName(d.Type)
}

func (d xmlDecl) pointer() bool { return strings.Contains(d.Text, "*") }

func (d xmlDecl) writable() bool { return d.pointer() && !strings.Contains(d.Text, "const") }

// count returns the name of what holds the length of an array, or nothing.
func (d xmlDecl) count() string {
	if d.Name == "pCode" {
		return "codeSize"
	}
	count, _, _ := strings.Cut(d.Len, ",")
	return strings.TrimSuffix(count, "null-terminated")
}

// element returns the type of an array's elements. SPIR-V is measured in bytes,
// so it travels as bytes.
func (d xmlDecl) element() string {
	if d.Name == "pCode" {
		return "void"
	}
	return d.Type
}

// countedBy returns the arrays among all whose length is d.
func (b *binding) countedBy(owner string, d xmlDecl, all []xmlDecl) []xmlDecl {
	return slices.DeleteFunc(slices.Clone(all), func(array xmlDecl) bool {
		return array.count() != d.Name || b.alwaysZero(owner, array)
	})
}
