package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// registry is the part of vk.xml that the generator reads, indexed by name.
type registry struct {
	headerVersion string
	types         map[string]xmlType
	commands      map[string]xmlCommand
	values        map[string][]xmlEnum // by enumeration, with those of the wanted versions and extensions
	extensions    []xmlEnum            // the VK_..._EXTENSION_NAME strings
}

type xmlRegistry struct {
	Types    []xmlType    `xml:"types>type"`
	Commands []xmlCommand `xml:"commands>command"`
	Enums    []struct {
		Name   string    `xml:"name,attr"`
		Values []xmlEnum `xml:"enum"`
	} `xml:"enums"`
	Versions   []xmlFeature `xml:"feature"`
	Extensions []xmlFeature `xml:"extensions>extension"`
}

type xmlType struct {
	API       api       `xml:"api,attr"`
	Category  string    `xml:"category,attr"`
	NameAttr  string    `xml:"name,attr"`
	Name      string    `xml:"name"`
	Base      string    `xml:"type"`
	Alias     string    `xml:"alias,attr"`
	Requires  string    `xml:"requires,attr"`
	BitValues string    `xml:"bitvalues,attr"`
	Extends   string    `xml:"structextends,attr"`
	Members   []xmlDecl `xml:"member"`
	Text      string    `xml:",chardata"`
}

type xmlCommand struct {
	API     api       `xml:"api,attr"`
	Success string    `xml:"successcodes,attr"`
	Proto   xmlDecl   `xml:"proto"`
	Params  []xmlDecl `xml:"param"`
}

// xmlDecl is a C declaration: a struct member or a parameter.
type xmlDecl struct {
	API      api    `xml:"api,attr"`
	Type     string `xml:"type"`
	Name     string `xml:"name"`
	Len      string `xml:"len,attr"`
	SType    string `xml:"values,attr"`
	SizeName string `xml:"enum"`      // the constant between brackets, if any
	Text     string `xml:",chardata"` // const, stars and brackets
}

type xmlEnum struct {
	API       api    `xml:"api,attr"`
	Name      string `xml:"name,attr"`
	Value     string `xml:"value,attr"`
	Alias     string `xml:"alias,attr"`
	Extends   string `xml:"extends,attr"`
	Direction string `xml:"dir,attr"`
	Bit       *int   `xml:"bitpos,attr"`
	Offset    *int   `xml:"offset,attr"`
	Extension int    `xml:"extnumber,attr"`
}

type xmlFeature struct {
	Name    string    `xml:"name,attr"`
	Number  string    `xml:"number,attr"`
	Entries []xmlEnum `xml:"require>enum"`
}

// api lists the APIs that an entry is for; newer registries hold Vulkan SC too.
type api string

func (a api) other() bool {
	return a != "" && !slices.Contains(strings.Split(string(a), ","), "vulkan")
}

func readRegistry(path string) (*registry, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var doc xmlRegistry
	if err := xml.Unmarshal(text, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	reg := &registry{types: map[string]xmlType{}, commands: map[string]xmlCommand{}, values: map[string][]xmlEnum{}}
	otherAPI := func(d xmlDecl) bool { return d.API.other() }
	for _, t := range doc.Types {
		if !t.API.other() {
			t.Name += t.NameAttr // the name is in one place or the other
			t.Members = slices.DeleteFunc(t.Members, otherAPI)
			reg.types[t.Name] = t
		}
	}
	for _, c := range doc.Commands {
		if !c.API.other() {
			c.Params = slices.DeleteFunc(c.Params, otherAPI)
			reg.commands[c.Proto.Name] = c
		}
	}
	for _, group := range doc.Enums {
		for _, value := range group.Values {
			reg.addValue(group.Name, value)
		}
	}
	for _, feature := range slices.Concat(doc.Versions, doc.Extensions) {
		reg.addFeature(feature)
	}
	reg.headerVersion = digits.FindString(reg.types["VK_HEADER_VERSION"].Text)
	return reg, nil
}

var digits = regexp.MustCompile(`\d+`)

func (reg *registry) addFeature(feature xmlFeature) {
	// Newer registries split each version, as in VK_GRAPHICS_VERSION_1_3.
	_, version, _ := strings.Cut(feature.Name, "_VERSION_")
	if !slices.Contains(wantedVersions, "VK_VERSION_"+version) && !slices.Contains(wantedExtensions, feature.Name) {
		return
	}
	for _, entry := range feature.Entries {
		if entry.Extension == 0 {
			entry.Extension = number(feature.Number)
		}
		if entry.Extends != "" {
			reg.addValue(entry.Extends, entry)
		} else if strings.HasSuffix(entry.Name, "_EXTENSION_NAME") {
			reg.extensions = append(reg.extensions, entry)
		}
	}
}

func (reg *registry) addValue(enum string, value xmlEnum) {
	repeated := slices.ContainsFunc(reg.values[enum], func(v xmlEnum) bool { return v.Name == value.Name })
	if !repeated && value.Alias == "" && !value.API.other() {
		reg.values[enum] = append(reg.values[enum], value)
	}
}

// literal returns an enumerant's value as Go source.
func (e xmlEnum) literal() string {
	switch {
	case e.Bit != nil:
		return fmt.Sprintf("1 << %d", *e.Bit)
	case e.Offset != nil:
		const base, blockSize = 1_000_000_000, 1000 // each extension numbers its values in its own block
		return fmt.Sprint(e.Direction, base+(e.Extension-1)*blockSize+*e.Offset)
	}
	return e.Value
}

// number returns the first run of digits in text, or 0.
func number(text string) int {
	n := 0
	for _, digit := range digits.FindString(text) {
		n = n*10 + int(digit-'0')
	}
	return n
}
