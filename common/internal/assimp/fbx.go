package assimp

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"regexp"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/geom"
)

// settings holds the numbers in an FBX's GlobalSettings, by name.
type settings map[string]float64

const binaryMagic = "Kaydara FBX Binary  \x00\x1a\x00"

// fbxRoot returns the transform from an FBX's own units and axes to ours.
// Damage is left for Assimp to find.
func fbxRoot(data []byte) (geom.Transform, error) {
	s := settings{"CoordAxis": 0, "UpAxis": 1, "FrontAxis": 2, "UnitScaleFactor": 1}
	var version int
	if bytes.HasPrefix(data, []byte(binaryMagic)) {
		version = s.readBinary(data)
	} else {
		version = s.readText(data)
	}
	const oldest = 7000
	if version > 0 && version < oldest {
		return geom.Transform{}, fmt.Errorf("this is FBX %d.%d, which is too old for assimp; export it as FBX 2013 or later, or as glTF",
			version/1000, version%1000/100)
	}
	return s.transform(), nil
}

// transform takes what makes no sense for FBX's defaults: centimetres, with Y up.
func (s settings) transform() geom.Transform {
	const metresPerCentimetre, smallest, largest = 0.01, 1e-9, 1e9
	var axes mgl32.Mat3
	for ours, name := range []string{"CoordAxis", "UpAxis", "FrontAxis"} {
		if theirs := s[name]; theirs == 0 || theirs == 1 || theirs == 2 {
			axes.Set(ours, int(theirs), float32(math.Copysign(1, s[name+"Sign"])))
		}
	}
	if axes.Det() == 0 {
		axes = mgl32.Ident3()
	}
	centimetres := s["UnitScaleFactor"]
	if !(centimetres >= smallest && centimetres <= largest) { // also true of NaN
		centimetres = 1
	}
	return geom.Decompose(axes.Mul(float32(centimetres * metresPerCentimetre)).Mat4())
}

var (
	textVersion  = regexp.MustCompile(`FBXVersion:\s*(\d+)`)
	textSettings = regexp.MustCompile(`GlobalSettings:\s*\{([^}]*)`)
	textProperty = regexp.MustCompile(`P:\s*"(\w+)"\s*,(?:\s*"[^"]*"\s*,){3}\s*([-+.\w]+)`)
)

// readText reads an ASCII FBX, and returns its version or 0.
func (s settings) readText(data []byte) (version int) {
	if block := textSettings.FindSubmatch(data); block != nil {
		for _, property := range textProperty.FindAllSubmatch(block[1], -1) {
			if value, err := strconv.ParseFloat(string(property[2]), 64); err == nil {
				s[string(property[1])] = value
			}
		}
	}
	if match := textVersion.FindSubmatch(data); match != nil {
		version, _ = strconv.Atoi(string(match[1])) // too large to be old
	}
	return version
}

// readBinary reads a binary FBX, and returns its version or 0.
func (s settings) readBinary(data []byte) (version int) {
	const headerBytes, firstWide = len(binaryMagic) + 4, 7500
	if len(data) < headerBytes {
		return 0
	}
	version = int(binary.LittleEndian.Uint32(data[len(binaryMagic):]))
	file := record{file: data, fieldBytes: 4, children: headerBytes, end: len(data)}
	if version >= firstWide {
		file.fieldBytes = 8
	}
	for global := range file.called("GlobalSettings") {
		for properties := range global.called("Properties70") {
			for p := range properties.called("P") {
				s.readProperty(p.values)
			}
		}
	}
	return version
}

// readProperty reads a name, three more strings, and a value if that is a number.
func (s settings) readProperty(values []byte) {
	const stringHeader = 5 // bytes: an S and a length
	var name string
	for i := range 4 {
		if len(values) < stringHeader || values[0] != 'S' {
			return
		}
		end := stringHeader + int(binary.LittleEndian.Uint32(values[1:]))
		if end >= len(values) {
			return
		}
		if i == 0 {
			name = string(values[stringHeader:end])
		}
		values = values[end:]
	}
	switch kind, value := values[0], values[1:]; {
	case kind == 'I' && len(value) >= 4:
		s[name] = float64(int32(binary.LittleEndian.Uint32(value)))
	case kind == 'F' && len(value) >= 4:
		s[name] = float64(math.Float32frombits(binary.LittleEndian.Uint32(value)))
	case kind == 'D' && len(value) >= 8:
		s[name] = math.Float64frombits(binary.LittleEndian.Uint64(value))
	}
}

// record is a node of a binary FBX. It starts with three fields (where it ends,
// and the count and the length of its values), then its name, values and children.
type record struct {
	file          []byte
	fieldBytes    int
	values        []byte
	children, end int // offsets in file
}

// called yields the children of r that have a name. It stops at any damage.
func (r record) called(name string) iter.Seq[record] {
	field := func(at int) int {
		var wide [8]byte
		copy(wide[:], r.file[at:at+r.fieldBytes])
		return int(min(binary.LittleEndian.Uint64(wide[:]), math.MaxUint32))
	}
	return func(yield func(record) bool) {
		for at := r.children; at+3*r.fieldBytes < r.end; {
			nameAt := at + 3*r.fieldBytes + 1
			valuesAt := nameAt + int(r.file[nameAt-1])
			child := r
			child.children, child.end = valuesAt+field(at+2*r.fieldBytes), field(at)
			if child.end < child.children || child.end > r.end { // as is the record of zeros that ends a list
				return
			}
			child.values = r.file[valuesAt:child.children]
			if string(r.file[nameAt:valuesAt]) == name && !yield(child) {
				return
			}
			at = child.end
		}
	}
}
