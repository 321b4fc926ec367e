// Package draco decodes the meshes of glTF's KHR_draco_mesh_compression, with the
// help of Draco's own programs.
//
// draco_decoder writes only OBJ, PLY and STL, which lose joints, weights and the
// order of the points that morph targets rely on. So draco_encoder is asked to
// encode the mesh again with no quantization and the least compression, and this
// package reads that small part of the Draco bitstream, version 2.2.
package draco

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/cairn/cairn/common/internal/subprocess"
)

// Mesh is a list of triangles. All its numbers are little-endian.
type Mesh struct {
	Points     int
	Indices    []byte            // three of 32 bits for each triangle
	Attributes map[int]Attribute // by unique ID
}

// Attribute has a value of Components numbers for each point.
type Attribute struct {
	Type       DataType
	Components int
	Data       []byte
}

// DataType is the type of an attribute's numbers.
type DataType byte

// The data types that glTF has too.
const (
	Int8    DataType = 1
	Uint8   DataType = 2
	Int16   DataType = 3
	Uint16  DataType = 4
	Uint32  DataType = 6
	Float32 DataType = 9
)

var typeBytes = map[DataType]int{Int8: 1, Uint8: 1, Int16: 2, Uint16: 2, Uint32: 4, Float32: 4}

var job = subprocess.Job{
	Program: "draco_encoder", Args: strings.Fields("-i packed.drc -o plain.drc -cl 0 -qp 0 -qt 0 -qn 0 -qg 0"),
	Input: "packed.drc", Output: "plain.drc", TimeLimit: subprocess.TimeLimit,
}

// Decode returns the mesh in data, unless it takes more than maxBytes.
func Decode(data []byte, maxBytes int) (*Mesh, error) {
	result, err := job.Run(data)
	switch {
	case errors.Is(err, subprocess.ErrNotInstalled):
		return nil, errors.New("this needs the draco_encoder program; install it with `sudo apt install draco`, " +
			"`brew install draco` or as `cairn doctor` says, or export the model without compression")
	case err != nil:
		return nil, err
	case result.Failure != nil && !result.Failure.Exited():
		return nil, fmt.Errorf("draco_encoder crashed (%w); export the model without compression", result.Failure)
	case result.Failure != nil || result.Output == nil:
		return nil, fmt.Errorf("draco_encoder cannot read it: %.200q", bytes.TrimSpace(result.Log))
	}
	return parse(result.Output, maxBytes)
}
