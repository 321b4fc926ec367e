package highlight

import (
	"go/doc"
	"go/scanner"
	"go/token"
	"strings"
)

// scanGo uses Go's own scanner, since chroma would take ten seconds over all
// the Go in the course.
func scanGo(code string) []Span {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, scanner.ScanComments)

	var spans []Span
	done, previous := 0, token.ILLEGAL
	for {
		position, what, text := s.Scan()
		if what == token.EOF {
			return append(spans, Span{Plain, code[done:]})
		}
		start := file.Offset(position)
		end := start + len(text) // short if the scanner dropped a carriage return, which does no harm
		if kind := goKind(what, previous, text, code[min(end, len(code)):]); kind != Plain {
			spans = append(spans, Span{Plain, code[done:start]}, Span{kind, code[start:end]})
			done = end
		}
		previous = what
	}
}

func goKind(what, previous token.Token, text, rest string) Kind {
	switch {
	case what == token.COMMENT && strings.HasPrefix(text, "//go:"):
		return Directive
	case what == token.COMMENT:
		return Comment
	case what.IsKeyword():
		return Keyword
	case what == token.STRING || what == token.CHAR:
		return String
	case what == token.IDENT:
		return goNameKind(previous, text, rest)
	case what.IsLiteral():
		return Constant
	}
	return Plain
}

func goNameKind(previous token.Token, name, rest string) Kind {
	switch name {
	case "true", "false", "nil", "iota":
		return Constant
	case "append", "cap", "clear", "close", "complex", "copy", "delete", "imag", "len",
		"make", "max", "min", "new", "panic", "print", "println", "real", "recover":
	default:
		if previous == token.TYPE || previous != token.PERIOD && doc.IsPredeclared(name) {
			return Type
		}
	}
	if strings.HasPrefix(rest, "(") {
		return Function
	}
	return Plain
}
