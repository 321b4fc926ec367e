package main

import (
	"slices"
	"strings"
)

// namedInMessages are the enumerations that get a String method.
var namedInMessages = []string{"VkResult", "VkFormat", "VkDescriptorType"}

// writeEnums writes the handles, enumerations, flags and extension names.
func (b *binding) writeEnums(src *source) {
	src.line("import \"strconv\"\n")
	src.line("// The names of the extensions that the binding knows.\nconst (")
	for _, extension := range b.extensions {
		src.line("%s = %s", constantName(extension.Name), extension.Value)
	}
	src.line(")\n")
	for _, t := range b.usedOf("handle") {
		src.line("// %s is a %s handle; zero is VK_NULL_HANDLE.\ntype %[1]s %[3]s\n", goName(t.Name), t.Name, b.underlying(t.Name))
	}
	for _, t := range b.usedOf("enum") {
		b.writeConstants(src, t, b.values[t.Name])
	}
	for _, t := range b.usedOf("bitmask") {
		b.writeConstants(src, t, b.bits(t))
	}
	for _, name := range namedInMessages {
		src.line("// String returns the value's name in the specification.")
		src.line("func (v %s) String() string {\nswitch v {", goName(name))
		for _, value := range b.values[name] {
			src.line("case %s:\nreturn %q", constantName(value.Name), value.Name)
		}
		src.line("}\nreturn \"%s(\" + strconv.Itoa(int(v)) + \")\"\n}\n", name)
	}
}

func (b *binding) writeConstants(src *source, t xmlType, values []xmlEnum) {
	src.line("// %s is %s.\ntype %[1]s %[3]s\n", goName(t.Name), t.Name, b.underlying(t.Name))
	src.line("// The values of %s.\nconst (", goName(t.Name))
	for _, value := range values {
		// Structure types fill themselves in, so users need none of the hundreds.
		if t.Name != "VkStructureType" || b.isUsedSType(value.Name) {
			src.line("%s %s = %s", constantName(value.Name), goName(t.Name), value.literal())
		}
	}
	src.line(")\n")
}

func (b *binding) isUsedSType(name string) bool {
	return slices.ContainsFunc(b.usedOf("struct"), func(t xmlType) bool { return t.Members[0].SType == name })
}

// underlying returns the Go number type of a scalar, handle, enum or flag set.
func (b *binding) underlying(name string) string {
	t := b.types[strings.Replace(name, "FlagBits", "Flags", 1)]
	switch {
	case t.Base == "VK_DEFINE_HANDLE":
		return "uintptr" // the address of memory that the driver owns
	case t.Category == "handle", t.Base == "VkFlags64":
		return "uint64"
	case t.Category == "bitmask":
		return "uint32"
	case t.Category == "enum":
		return "int32"
	}
	return scalars[name]
}
