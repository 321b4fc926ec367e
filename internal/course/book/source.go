package book

import (
	"bytes"
	"fmt"
	"go/doc"
	"html/template"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cairn/cairn/internal/course/book/internal/highlight"
)

// largestShown is the size in bytes beyond which a file is data, not reading matter.
const largestShown = 256 << 10

// source is the page of a file or a folder.
type source struct {
	Crumbs []entry // the folders above it
	Name   string

	Size    string
	Listing template.HTML // empty for data

	Folder  bool
	Doc     template.HTML // the package comment
	Entries []entry
}

// entry is a name in a folder.
type entry struct {
	Name    string
	Address string // empty if it has no page
	Note    string
}

// addSource makes the pages that links have promised, and those that their links do.
func (b *builder) addSource() error {
	b.promise(engine)
	for ; len(b.owed) > 0; b.owed = b.owed[1:] {
		if err := b.addPromised(b.owed[0]); err != nil {
			return err
		}
	}
	return nil
}

// engine is the folder that is in the book whole, as the steps are.
const engine = "common"

func (b *builder) addPromised(name string) error {
	if path.Ext(name) == ".md" {
		if b.site[documentAddress(name)] != nil {
			return nil
		}
		d, err := b.readDocument(name)
		if err != nil {
			return err
		}
		return b.addDocument(d, path.Dir(name))
	}

	s := &source{Name: path.Base(name)}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		crumb := entry{Name: path.Base(dir)}
		if b.promised[dir] || b.lessonOf(dir) != nil || strings.HasPrefix(dir, engine+"/") {
			crumb.Address = b.promise(dir)
		}
		s.Crumbs = slices.Insert(s.Crumbs, 0, crumb)
	}
	fill := b.fillFile
	if info, err := os.Stat(b.course.Abs(name)); err == nil && info.IsDir() {
		fill = b.fillFolder
	}
	if err := fill(s, name); err != nil {
		return err
	}
	return b.addPage(page{Layout: "source", Address: sourceAddress(name), Title: name, Lesson: b.lessonOf(name), Source: s})
}

func (b *builder) fillFile(s *source, name string) error {
	content, err := b.read(name)
	if s.Size = size(content); isText(content) {
		s.Listing = listing(highlight.Lines(highlight.Language(name), string(content)))
		b.indexSymbols(name, strings.ReplaceAll(string(content), "\r\n", "\n"))
	}
	return err
}

func (b *builder) fillFolder(s *source, dir string) error {
	entries, err := os.ReadDir(b.course.Abs(dir))
	if err != nil {
		return err
	}
	s.Folder = true
	if !b.isStep(dir) { // a step's comment only points to its lesson
		s.Doc = template.HTML(new(doc.Package).HTML(b.packageComment(dir)))
	}
	var files []entry
	for _, e := range entries {
		switch name := dir + "/" + e.Name(); {
		case strings.HasPrefix(e.Name(), "."):
		case e.IsDir():
			s.Entries = append(s.Entries, entry{e.Name() + "/", b.promise(name), new(doc.Package).Synopsis(b.packageComment(name))})
		case e.Type().IsRegular():
			content, err := b.read(name)
			if err != nil {
				return err
			}
			file := entry{Name: e.Name(), Note: size(content)}
			if isText(content) && !isPicture(name) && path.Ext(name) != ".obj" { // a mesh is text, but no one reads it
				file.Address = b.promise(name)
			}
			files = append(files, file)
		}
	}
	s.Entries = append(s.Entries, files...)
	return nil
}

// docLink matches a name in brackets, which only Go's own pages can make a link of.
var docLink = regexp.MustCompile(`(^|\s)\[(\*?[\w.]+)\]`)

func (b *builder) packageComment(dir string) string {
	sources, _ := b.course.Sources(dir) // a folder is worth listing even if a file in it does not parse
	for _, s := range sources {
		if path.Dir(s.Path) == dir && strings.HasPrefix(s.Doc, "Package ") {
			return docLink.ReplaceAllString(s.Doc, "$1$2")
		}
	}
	return ""
}

func isText(content []byte) bool {
	return len(content) <= largestShown && utf8.Valid(content) && !bytes.Contains(content, []byte{0})
}

func size(content []byte) string {
	if isText(content) {
		return count(bytes.Count(content, []byte("\n")), "line")
	}
	const kibibyte = 1 << 10
	return fmt.Sprint((len(content)+kibibyte-1)/kibibyte, " KiB")
}
