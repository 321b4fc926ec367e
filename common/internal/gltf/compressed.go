package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cairn/cairn/common/internal/draco"
	"github.com/cairn/cairn/common/internal/meshopt"
)

// decodeMeshopt returns the content of a compressed buffer view.
func (c *converter) decodeMeshopt(v *meshoptView) ([]byte, error) {
	data, err := c.slice(v.byteRange)
	if err == nil {
		err = c.spend(int(v.Count), min(int(v.ByteStride), meshopt.MaxStride))
	}
	if err != nil {
		return nil, err
	}
	return meshopt.Decode(data, v.Mode, v.Filter, int(v.Count), int(v.ByteStride))
}

var dracoTypes = map[draco.DataType]integer{
	draco.Int8: signedByte, draco.Uint8: unsignedByte, draco.Int16: signedShort, draco.Uint16: unsignedShort,
	draco.Uint32: unsignedInt, draco.Float32: float,
}

// withoutDraco returns a primitive like p that can be read as any other: its
// accessors are new ones, which hold what p has in compressed form.
func (c *converter) withoutDraco(p *primitive) (*primitive, error) {
	packed := p.Extensions.Draco
	if !packed.BufferView.given || c.hasFallback(p) {
		return p, nil
	}
	decoded, err := c.decodeDraco(packed.BufferView.index)
	if err != nil {
		return nil, err
	}
	plain := &primitive{Attributes: maps.Clone(p.Attributes), Targets: p.Targets, Mode: reference{triangleList, true}}
	indices := accessor{Type: "SCALAR", ComponentType: unsignedInt, Count: integer(len(decoded.Indices) / componentBytes[unsignedInt])}
	plain.Indices = c.addAccessor(indices, decoded.Indices)
	for _, name := range slices.Sorted(maps.Keys(packed.Attributes)) {
		if !p.Attributes[name].given || !packed.Attributes[name].given {
			continue
		}
		declared, err := item(c.doc.Accessors, "accessor", p.Attributes[name].index)
		if err != nil {
			return nil, err
		}
		values, ok := decoded.Attributes[int(packed.Attributes[name].index)]
		if !ok || values.Components != typeWidths[declared.Type] {
			return nil, fmt.Errorf("it has no attribute %d of the type %.16q for %.32q", packed.Attributes[name].index, declared.Type, name)
		}
		// Encoding can split points, and some tools leave the accessor's old count.
		a := accessor{Type: declared.Type, Normalized: declared.Normalized, ComponentType: dracoTypes[values.Type], Count: integer(decoded.Points)}
		plain.Attributes[name] = c.addAccessor(a, values.Data)
	}
	return plain, nil
}

// hasFallback reports whether a compressed primitive is also stored plainly, so that no other program is needed.
func (c *converter) hasFallback(p *primitive) bool {
	positions, err := item(c.doc.Accessors, "accessor", p.Attributes["POSITION"].index)
	return err == nil && positions.BufferView.given && !slices.Contains(c.doc.ExtensionsRequired, "KHR_draco_mesh_compression")
}

func (c *converter) decodeDraco(view integer) (*draco.Mesh, error) {
	if decoded, ok := c.dracoMeshes[view]; ok {
		return decoded, nil
	}
	data, _, err := c.view(view)
	if err != nil {
		return nil, err
	}
	decoded, err := draco.Decode(data, c.limits.fileBytes-c.dracoBytes)
	if err != nil {
		return nil, err
	}
	// A regular mesh shrinks to almost nothing, so the limits go by its decoded size.
	size := len(decoded.Indices)
	for _, a := range decoded.Attributes {
		size += len(a.Data)
	}
	c.inputBytes += size
	c.dracoBytes += size
	c.dracoMeshes[view] = decoded
	return decoded, nil
}

// addAccessor adds to the document an accessor, and a buffer view that holds data for it.
func (c *converter) addAccessor(a accessor, data []byte) reference {
	a.BufferView = reference{integer(len(c.doc.BufferViews)), true}
	c.doc.BufferViews = append(c.doc.BufferViews, bufferView{decoded: data})
	c.doc.Accessors = append(c.doc.Accessors, a)
	return reference{integer(len(c.doc.Accessors) - 1), true}
}
