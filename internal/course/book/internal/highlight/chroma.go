package highlight

import (
	"regexp"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// lex cuts up every language but Go.
func lex(language, code string) []Span {
	lexer := lexers.Get(language)
	if lexer == nil {
		return []Span{{Plain, code}}
	}
	tokens, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, code)
	if err != nil {
		return []Span{{Plain, code}}
	}
	spans := make([]Span, len(tokens))
	for i, token := range tokens {
		spans[i] = Span{chromaKind(token.Type), token.Value}
	}
	switch lexer.Config().Name {
	case "GLSL":
		refineGLSL(spans)
	case "Bash":
		refineShell(spans)
	}
	return spans
}

func chromaKind(t chroma.TokenType) Kind {
	switch {
	case t.InSubCategory(chroma.CommentPreproc), t == chroma.GenericDeleted:
		return Directive
	case t.InCategory(chroma.Comment):
		return Comment
	case t == chroma.KeywordType, t == chroma.NameTag, t.InSubCategory(chroma.NameVariable):
		return Type
	case t == chroma.KeywordConstant, t.InSubCategory(chroma.LiteralNumber):
		return Constant
	case t.InCategory(chroma.Keyword), t == chroma.GenericHeading, t == chroma.GenericSubheading:
		return Keyword
	case t.InSubCategory(chroma.LiteralString), t == chroma.GenericInserted:
		return String
	case t.InSubCategory(chroma.NameFunction), t.InSubCategory(chroma.NameBuiltin):
		return Function
	}
	return Plain
}

var (
	glslType    = regexp.MustCompile(`^(void|bool|u?int|float|double|[biud]?vec[234]|d?mat[234](x[234])?|[iu]?(sampler|image|texture)([123]D|Cube|Buffer)(MS)?(Array)?(Shadow)?)$`)
	glslKeyword = regexp.MustCompile(`^(layout|buffer|shared|flat|smooth|noperspective|readonly|writeonly|coherent|restrict|precise|switch|case|default)$`)
)

// refineGLSL adds the words that GLSL has gained since 1.20, where chroma stops.
func refineGLSL(spans []Span) {
	for i := range spans {
		switch span := &spans[i]; {
		case span.Kind != Plain && span.Kind != Keyword:
		case glslType.MatchString(span.Text):
			span.Kind = Type
		case glslKeyword.MatchString(span.Text):
			span.Kind = Keyword
		case strings.HasPrefix(span.Text, "gl_"), span.Text == "u" && i > 0 && spans[i-1].Kind == Constant:
			span.Kind = Constant
		case span.Kind == Plain && i+1 < len(spans) && spans[i+1].Text == "(" && word.MatchString(span.Text):
			span.Kind = Function
		}
	}
}

var word = regexp.MustCompile(`^[\w./]`)

// refineShell marks programs and flags, which are all that a lesson's commands hold.
func refineShell(spans []Span) {
	first := true
	for i := range spans {
		span := &spans[i]
		switch {
		case span.Kind != Plain:
		case first && word.MatchString(span.Text):
			span.Kind = Function
		case strings.HasPrefix(span.Text, "-"):
			span.Kind = Type
		}
		if span.Kind != String && strings.Contains(span.Text, "\n") {
			first = !strings.HasPrefix(span.Text, `\`)
		} else if strings.TrimSpace(span.Text) != "" {
			first = false
		}
	}
}
