package symbols

import (
	"regexp"
	"strings"
)

var (
	glslComment   = regexp.MustCompile(`//.*|/\*(?s:.*?)\*/`)
	glslDirective = regexp.MustCompile(`(?m)^[ \t]*#(.*\\\n)*.*`)
	glslLayout    = regexp.MustCompile(`\blayout\s*\([^)]*\)`)
	glslArraySize = regexp.MustCompile(`\[[^\]]*\]`)
	glslName      = regexp.MustCompile(`(\w+)\s*[({=;]`)
)

// InGLSL returns the top-level functions, structs, interface blocks
// and variables of a shader. It counts braces, and knows no more GLSL than that.
func InGLSL(source string) []Declaration {
	uncommented := blankOut(glslComment, source)
	code := blankOut(glslDirective, uncommented)
	comment := commentLines(source, uncommented)

	var declarations []Declaration
	start, depth := 0, 0
	isFunction := false // its body ends it, where all else ends with a semicolon
	for i := range len(code) {
		switch code[i] {
		case '{':
			if depth == 0 {
				isFunction = strings.HasSuffix(strings.TrimSpace(code[start:i]), ")")
			}
			depth++
		case '}':
			depth--
		}
		if depth != 0 || (code[i] != ';' && (code[i] != '}' || !isFunction)) {
			continue
		}
		text := strings.TrimLeft(code[start:i+1], " \t\n")
		d := Declaration{Last: strings.Count(code[:i], "\n")}
		d.First = d.Last - strings.Count(text, "\n")
		for d.First > 0 && comment[d.First-1] {
			d.First--
		}
		// The name comes just before the first of ( { = ; and a bare ( is a prototype.
		match := glslName.FindStringSubmatch(blankOut(glslArraySize, blankOut(glslLayout, text)))
		if match != nil && (isFunction || !strings.HasSuffix(match[0], "(")) {
			d.Names = match[1:]
			declarations = append(declarations, d)
		}
		start, isFunction = i+1, false
	}
	return declarations
}

// blankOut turns what matches into spaces, keeping every offset and line break.
func blankOut(pattern *regexp.Regexp, text string) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		lines := strings.Split(match, "\n")
		for i, line := range lines {
			lines[i] = strings.Repeat(" ", len(line))
		}
		return strings.Join(lines, "\n")
	})
}

// commentLines says for each line whether it holds a comment and nothing else.
func commentLines(source, uncommented string) []bool {
	lines := strings.Split(uncommented, "\n")
	only := make([]bool, len(lines))
	for _, span := range glslComment.FindAllStringIndex(source, -1) {
		first := strings.Count(source[:span[0]], "\n")
		for i := first; i <= first+strings.Count(source[span[0]:span[1]], "\n"); i++ {
			only[i] = strings.TrimSpace(lines[i]) == ""
		}
	}
	return only
}
