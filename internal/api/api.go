// Package api lists what the packages under common/ export. Its test holds them to
// released.txt, since a program that was written against a release must build with every later one.
package api

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
)

// List returns a sorted line for each exported name in the packages directly under root.
// A line holds what a caller depends on: types, but no comments and no names of parameters.
func List(root string) ([]string, error) {
	paths, err := filepath.Glob(filepath.Join(root, "*", "*.go"))
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.FileExports(file)
		for node := range ast.Preorder(file) {
			if function, ok := node.(*ast.FuncType); ok {
				dropNames(function.Params)
				dropNames(function.Results)
			}
		}
		for _, declaration := range file.Decls {
			for _, line := range describe(declaration) {
				lines = append(lines, file.Name.Name+": "+line)
			}
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), nil
}

// dropNames turns (a, b int) into (int, int).
func dropNames(fields *ast.FieldList) {
	if fields == nil {
		return
	}
	var bare []*ast.Field
	for _, field := range fields.List {
		bare = append(bare, slices.Repeat([]*ast.Field{{Type: field.Type}}, max(len(field.Names), 1))...)
	}
	fields.List = bare
}

func describe(declaration ast.Decl) (lines []string) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		signature := d.Name.Name + typeParameters(d.Type.TypeParams) + strings.TrimPrefix(types.ExprString(d.Type), "func")
		if d.Recv == nil {
			return []string{"func " + signature}
		}
		if receiver := types.ExprString(d.Recv.List[0].Type); ast.IsExported(strings.TrimPrefix(receiver, "*")) {
			return []string{"func (" + receiver + ") " + signature}
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch s := spec.(type) {
			case *ast.TypeSpec:
				lines = append(lines, describeType(s)...)
			case *ast.ValueSpec:
				for _, name := range s.Names {
					lines = append(lines, d.Tok.String()+" "+name.Name)
				}
			}
		}
	}
	return lines
}

// describeType gives each field of a struct a line, since one may be added. An interface may gain no method, so it is one line.
func describeType(spec *ast.TypeSpec) []string {
	name := "type " + spec.Name.Name + typeParameters(spec.TypeParams)
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		return []string{name + " " + types.ExprString(spec.Type)}
	}
	lines := []string{name + " struct"}
	for _, field := range structure.Fields.List {
		if len(field.Names) == 0 {
			lines = append(lines, name+" embeds "+types.ExprString(field.Type))
		}
		for _, each := range field.Names {
			lines = append(lines, name+" has "+each.Name+" "+types.ExprString(field.Type))
		}
	}
	return lines
}

func typeParameters(fields *ast.FieldList) string {
	if fields == nil {
		return ""
	}
	var each []string
	for _, field := range fields.List {
		for _, name := range field.Names {
			each = append(each, name.Name+" "+types.ExprString(field.Type))
		}
	}
	return "[" + strings.Join(each, ", ") + "]"
}
