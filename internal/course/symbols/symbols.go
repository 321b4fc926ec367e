// Package symbols finds the top-level declarations of Go and GLSL files.
package symbols

// Declaration is a run of whole lines of a source file, with the comment above.
type Declaration struct {
	Names       []string
	First, Last int // line indices, both included
}
