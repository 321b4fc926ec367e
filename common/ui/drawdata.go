package ui

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
)

// These types lie over ImGui's own structs, so that a frame is read in place.
// The binding's accessors allocate for every command, and its list of textures
// is wrong. A test compares the two views, field by field.

// vector is ImVector.
type vector[T any] struct {
	size, _ int32
	data    *T
}

func (v vector[T]) items() []T { return unsafe.Slice(v.data, v.size) }

// drawData is ImDrawData.
type drawData struct {
	_        [4]int32
	lists    vector[*drawList]
	_        [3]imgui.Vec2
	_        uintptr
	textures *vector[*textureData]
}

func currentDrawData() *drawData { return (*drawData)(unsafe.Pointer(imgui.CurrentDrawData().CData)) }

// drawList is the start of ImDrawList.
type drawList struct {
	commands vector[drawCommand]
	indices  vector[uint16]
	vertices vector[vertex]
}

// vertex is ImDrawVert.
type vertex struct {
	position, uv imgui.Vec2
	color        [4]uint8
}

// drawCommand is ImDrawCmd.
type drawCommand struct {
	clip                                imgui.Vec4 // left, top, right, bottom
	texture                             textureRef
	firstVertex, firstIndex, indexCount uint32
	callback                            uintptr
	_                                   uintptr
	_                                   [2]int32
}

// textureRef is ImTextureRef: one of ImGui's textures, or else the id of one of ours.
type textureRef struct {
	data *textureData
	id   imgui.TextureID
}

func (r textureRef) resolve() imgui.TextureID {
	if r.data != nil {
		return r.data.id
	}
	return r.id
}

// textureData is the start of ImTextureData.
type textureData struct {
	_                         int32
	status                    imgui.TextureStatus
	_                         uintptr
	id                        imgui.TextureID
	_                         imgui.TextureFormat
	width, height, pixelBytes int32
	pixels                    *byte
	_, changed                struct{ x, y, width, height uint16 }
}

// rows returns the pixels of count whole rows.
func (t *textureData) rows(first, count int32) []byte {
	pitch := t.width * t.pixelBytes
	return unsafe.Slice(t.pixels, pitch*t.height)[first*pitch : (first+count)*pitch]
}
