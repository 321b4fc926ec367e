package symbols

import (
	"go/ast"
	"go/parser"
	"go/token"
)

// InGo returns the top-level declarations of a Go file. A method is
// named Type.Method, and a group goes by each of the names in it.
func InGo(name, source string) ([]Declaration, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	const followLineDirectives = false
	lineIndex := func(pos token.Pos) int { return positions.PositionFor(pos, followLineDirectives).Line - 1 }

	var declarations []Declaration
	for _, decl := range file.Decls {
		d := Declaration{First: lineIndex(decl.Pos()), Last: lineIndex(decl.End())}
		var doc *ast.CommentGroup
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			doc, d.Names = decl.Doc, []string{receiverPrefix(decl) + decl.Name.Name}
		case *ast.GenDecl:
			doc, d.Names = decl.Doc, groupNames(decl)
		}
		if doc != nil {
			d.First = lineIndex(doc.Pos())
		}
		declarations = append(declarations, d)
	}
	return declarations, nil
}

// receiverPrefix returns "T." for a method of T, *T or *T[K], and "" for a function.
func receiverPrefix(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name + "."
		}
	}
	return ""
}

func groupNames(group *ast.GenDecl) []string {
	var names []string
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}
