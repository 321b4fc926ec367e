// Package glsl resolves a shader's includes and compiles it with glslc.
package glsl

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/base/sidefile"
	"github.com/cairn/cairn/internal/base/text"
)

// Text is the content of one source file.
type Text struct {
	Path string // how to name it in messages
	Data []byte
}

// Source is a shader with its defines set and its includes pasted in.
type Source struct {
	path   string
	stage  string
	text   bytes.Buffer
	names  []string // every file in it
	places []place  // where each line of text came from
}

type place struct {
	path string
	line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.path, p.line) }

var (
	includeLine = regexp.MustCompile(`^\s*#\s*include\s*["<]([^">]+)[">]`)
	versionLine = regexp.MustCompile(`^\s*#\s*version\b`)
	variantLine = regexp.MustCompile(`(?m)^#pragma variant (.+)$`)
)

// IsShader reports whether a file name has the extension of a shader stage.
func IsShader(name string) bool {
	return slices.Contains([]string{".vert", ".frag", ".comp"}, path.Ext(name))
}

// Variants returns the sets of defines that a shader is used with: none, and
// those on each of its "#pragma variant NAME NAME" lines.
func Variants(source []byte) [][]string {
	source, _ = text.Decode(source) // Expand reports a failure.
	variants := [][]string{nil}
	for _, match := range variantLine.FindAllSubmatch(source, -1) {
		variants = append(variants, strings.Fields(string(match[1])))
	}
	return variants
}

// Expand reads a shader and what it includes. A file is included once however
// often it is asked for, so it needs no guard.
func Expand(name string, defines []string, read func(name string) (Text, error)) (*Source, error) {
	if !IsShader(name) {
		return nil, fmt.Errorf("%s: a shader's name must end in .vert, .frag or .comp", name)
	}
	text, err := read(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", text.Path, sidefile.Cause(err))
	}
	s := &Source{path: text.Path, stage: path.Ext(name)[1:]}
	return s, s.paste(name, text, slices.Sorted(slices.Values(defines)), read)
}

func (s *Source) paste(name string, file Text, defines []string, read func(string) (Text, error)) error {
	s.names = append(s.names, name)
	source, err := text.Decode(file.Data)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Path, err)
	}
	number := 0
	for line := range strings.Lines(string(source)) {
		number++
		line = strings.TrimRight(line, "\r\n") // a Windows checkout must give the same key
		at := place{file.Path, number}
		include := includeLine.FindStringSubmatch(line)
		if include == nil {
			s.add(line, at)
			if versionLine.MatchString(line) {
				for _, define := range defines {
					s.add("#define "+define+" 1", at)
				}
			}
		} else if !slices.Contains(s.names, include[1]) {
			included, err := read(include[1])
			if err != nil {
				return fmt.Errorf("%s: cannot include %s: %w", at, include[1], sidefile.Cause(err))
			}
			if err := s.paste(include[1], included, nil, read); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Source) add(line string, from place) {
	s.text.WriteString(line + "\n")
	s.places = append(s.places, from)
}

// Key returns a hash of everything that decides the shader's SPIR-V.
func (s *Source) Key() string {
	sum := sha256.Sum256(append([]byte(strings.Join(s.arguments(), " ")), s.text.Bytes()...))
	return fmt.Sprintf("%x", sum[:10])
}

// Path returns the path of the shader's own file.
func (s *Source) Path() string { return s.path }

// Includes returns the names of the files that were pasted in.
func (s *Source) Includes() []string { return s.names[1:] }
