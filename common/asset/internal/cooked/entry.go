package cooked

import (
	"bufio"
	"crypto/sha256"
	"io"

	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/internal/base/sidefile"
)

const (
	// magic reads "CKD\x1a" from a little-endian machine. Arrays are stored as they
	// lie in memory, so a machine of the other order must, and does, refuse the file.
	magic = 0x1a444b43
	// formatVersion goes up with any change to the layout, that of model.Vertex included.
	formatVersion = 3
)

// Entry is an imported model, with all that the import depended on.
type Entry struct {
	Origin
	Model  *model.Model
	Hashes [][sha256.Size]byte // of each mesh
}

// Origin says what a model was made from.
type Origin struct {
	Path    string
	Lookups []sidefile.Lookup

	key   Key
	named bool // the file's name shows in the model, so a renamed copy imports differently
}

// NewEntry hashes the meshes of a model that was imported from path.
func NewEntry(path string, m *model.Model, lookups []sidefile.Lookup) *Entry {
	e := &Entry{Origin: Origin{Path: path, Lookups: lookups}, Model: m}
	for i := range m.Meshes {
		e.Hashes = append(e.Hashes, hashMesh(&m.Meshes[i]))
	}
	return e
}

func (e *Entry) write(out io.Writer) error {
	buffered := bufio.NewWriter(out)
	c := &codec{out: buffered}
	c.origin(&e.Origin)
	c.body(e)
	if c.err != nil {
		return c.err
	}
	return buffered.Flush()
}

// read returns the entry in a stream of size bytes. If wanted refuses its
// origin, it reads no further and returns nil.
func read(in io.Reader, size int64, wanted func(*Origin) bool) (*Entry, error) {
	c := &codec{in: bufio.NewReader(in), left: size}
	e := &Entry{Model: &model.Model{}}
	if c.origin(&e.Origin); c.err != nil || !wanted(&e.Origin) {
		return nil, c.err
	}
	c.body(e)
	c.require(c.err == nil && c.left == 0 && len(e.Hashes) == len(e.Model.Meshes) && valid(e.Model))
	if c.err != nil {
		return nil, c.err
	}
	return e, nil
}

func (c *codec) origin(o *Origin) {
	c.constant(magic)
	c.constant(formatVersion)
	plain(c, &o.key)
	c.text(&o.Path)
	c.flag(&o.named)
	list(c, &o.Lookups, func(c *codec, l *sidefile.Lookup) {
		c.text(&l.Reference)
		c.flag(&l.Picture)
		integer(c, &l.From)
		c.text(&l.Path)
		c.text(&l.Name)
		c.flag(&l.Read)
		plain(c, &l.Sum)
	})
	for i, lookup := range o.Lookups {
		c.require(!c.reading() || optional(lookup.From, i))
	}
	c.checksum()
}

func (c *codec) body(e *Entry) {
	c.model(e.Model)
	array(c, &e.Hashes)
	c.checksum()
}
