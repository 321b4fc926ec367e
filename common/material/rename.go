package material

import (
	"regexp"
	"slices"
)

var (
	comments  = regexp.MustCompile(`//.*|(?s:/\*.*?\*/)`)
	tokens    = regexp.MustCompile(`#(?:.*\\\r?\n)*.*|\w+|\S`) // A directive is one token.
	define    = regexp.MustCompile(`^#\s*define\s+(\w+)`)
	words     = regexp.MustCompile(`\.?\w+`) // A word after a dot is a field, a swizzle or a fraction.
	qualifier = regexp.MustCompile(`^(const|highp|mediump|lowp|precise)$`)
	typeEnd   = regexp.MustCompile(`^(\w+|\]|,)$`)
)

// withPrivateNames gives a prefix to each name that a surface file declares globally, except surface itself.
// GLSL has no namespaces, so the user's PI would otherwise clash with that of any pass that has one.
func withPrivateNames(source []byte) []byte {
	source = comments.ReplaceAllFunc(source, func(comment []byte) []byte {
		return append(slices.DeleteFunc(slices.Clone(comment), func(b byte) bool { return b != '\n' }), ' ') // Errors keep their line numbers.
	})
	declared, fields := declarations(source)
	return words.ReplaceAllFunc(source, func(word []byte) []byte {
		if name := string(word); declared[name] && !fields[name] && name != "surface" {
			return []byte("user_" + name)
		}
		return word
	})
}

// declarations returns the names of a file's macros, constants, variables, structs and functions, and those of its structs' fields.
func declarations(source []byte) (global, fields map[string]bool) {
	global, fields = map[string]bool{}, map[string]bool{}
	list := tokens.FindAllString(string(source), -1)
	depth, inStruct, inValue := 0, false, false
	for i, token := range list {
		// A declared name follows its type, or a comma in a list of names.
		named := i > 0 && typeEnd.MatchString(list[i-1]) && !qualifier.MatchString(list[i-1]) &&
			i+1 < len(list) && slices.Contains([]string{"(", "[", "{", "=", ",", ";"}, list[i+1])
		switch {
		case token == "(" || token == "{" || token == "[":
			depth++
		case token == ")" || token == "}" || token == "]":
			depth, inStruct = depth-1, inStruct && token != "}"
		case token == "struct":
			inStruct = true
		case depth == 0 && (token == "=" || token == "," || token == ";"):
			inValue = token == "="
		case define.MatchString(token):
			global[define.FindStringSubmatch(token)[1]] = true
		case named && inStruct && depth > 0:
			fields[token] = true
		case named && depth == 0 && !inValue:
			global[token] = true
		}
	}
	return global, fields
}
