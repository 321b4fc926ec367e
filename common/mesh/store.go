package mesh

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/internal/suballoc"
	"github.com/cairn/cairn/common/model"
	"github.com/cairn/cairn/common/vk"
)

// Store keeps any number of meshes in three buffers, so that one draw call can draw many of them.
// Positions have a buffer of their own, because a pass that writes only depth reads nothing else.
type Store struct {
	device                         *gpu.Device
	positions, attributes, indices *gpu.GrowingBuffer
	vertexRoom, indexRoom          *suballoc.Allocator // These count in vertices, and in bytes.
}

// NewStore returns an empty store.
func NewStore(device *gpu.Device) *Store {
	return &Store{
		device:     device,
		positions:  device.NewGrowingBuffer("positions", vk.BufferUsageVertexBufferBit),
		attributes: device.NewGrowingBuffer("attributes", vk.BufferUsageVertexBufferBit),
		indices:    device.NewGrowingBuffer("indices", vk.BufferUsageIndexBufferBit),
		vertexRoom: suballoc.New(0), indexRoom: suballoc.New(0),
	}
}

// Stored is a mesh in a [Store].
type Stored struct {
	Source      *model.Mesh // the same triangles, for the CPU to read
	Bounds      geom.Box
	FirstVertex uint32
	IndexType   vk.IndexType // Indices have 16 bits if the vertices are few enough.
	Levels      []Level      // The first level is the full mesh.
	Deformable

	store             *Store
	vertices, indices suballoc.Span
}

// Level is one level of detail of a stored mesh: a range of the index buffer.
type Level struct {
	FirstIndex, IndexCount uint32
	Error                  float32 // as in [model.Level]
}

// Add copies a mesh to the GPU, with all its levels of detail.
func (s *Store) Add(name string, source *model.Mesh) (*Stored, error) {
	m := &Stored{Source: source, Bounds: source.Bounds, store: s}
	if err := m.upload(name); err != nil {
		m.Destroy()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

func (m *Stored) upload(name string) (err error) {
	s, source, levels := m.store, m.Source, m.Source.Levels
	if len(levels) == 0 {
		levels = []model.Level{{Indices: source.Indices}}
	}
	var indexCount, indexBytes uint64 = 0, 2
	if len(source.Vertices) > math.MaxUint16 {
		m.IndexType, indexBytes = vk.IndexTypeUint32, 4
	}
	for _, level := range levels {
		indexCount += uint64(len(level.Indices))
	}
	m.vertices, err = take(s.vertexRoom, uint64(len(source.Vertices)), 1, func(count uint64) error {
		return cmp.Or(s.positions.Grow(count*positionBytes), s.attributes.Grow(count*attributeBytes))
	})
	if err != nil {
		return err
	}
	if m.indices, err = take(s.indexRoom, indexCount*indexBytes, indexBytes, s.indices.Grow); err != nil {
		return err
	}

	m.FirstVertex = uint32(m.vertices.Offset)
	err = cmp.Or(uploadAs(s.positions, m.FirstVertex, source.Vertices, positionOf), uploadAs(s.attributes, m.FirstVertex, source.Vertices, packAttributes))
	first := uint32(m.indices.Offset / indexBytes)
	for _, level := range levels {
		if m.IndexType == vk.IndexTypeUint16 {
			err = cmp.Or(err, uploadAs(s.indices, first, level.Indices, narrowIndex))
		} else {
			err = cmp.Or(err, s.indices.Upload(uint64(first)*indexBytes, gpu.SliceBytes(level.Indices)))
		}
		m.Levels = append(m.Levels, Level{first, uint32(len(level.Indices)), level.Error})
		first += uint32(len(level.Indices))
	}
	return cmp.Or(err, m.Deformable.upload(s.device, name, source))
}

// take finds room. If there is none, the buffers grow by at least a quarter, which keeps the cost of all their moves linear.
func take(room *suballoc.Allocator, size, alignment uint64, grow func(size uint64) error) (suballoc.Span, error) {
	const smallest = 16 << 10
	span, ok := room.Take(size, alignment)
	if !ok {
		larger := max(room.Size()+size+alignment, room.Size()*5/4, smallest)
		if err := grow(larger); err != nil {
			return span, err
		}
		room.Grow(larger)
		span, _ = room.Take(size, alignment)
	}
	return span, nil
}

// uploadAs converts values, and copies them to an array on the GPU from its element first on.
func uploadAs[From, To any](to *gpu.GrowingBuffer, first uint32, values []From, convert func(*From) To) error {
	const piece = 64 << 10 // The converted values of one piece stay in the CPU's cache.
	converted, offset := make([]To, min(len(values), piece)), uint64(first)*gpu.SizeOf[To]()
	for values := range slices.Chunk(values, piece) {
		for i := range values {
			converted[i] = convert(&values[i])
		}
		data := gpu.SliceBytes(converted[:len(values)])
		if err := to.Upload(offset, data); err != nil {
			return err
		}
		offset += uint64(len(data))
	}
	return nil
}

// BindVertices records the binding of the vertex buffers, for a pipeline with [StoreInput]. The store must not be empty.
func (s *Store) BindVertices(cmd vk.CommandBuffer) {
	vk.CmdBindVertexBuffers(cmd, 0, []vk.Buffer{s.positions.Buffer.Handle, s.attributes.Buffer.Handle}, []uint64{0, 0})
}

// BindIndices records the binding of the index buffer, for the meshes with one type of index.
func (s *Store) BindIndices(cmd vk.CommandBuffer, indexType vk.IndexType) {
	vk.CmdBindIndexBuffer(cmd, s.indices.Buffer.Handle, 0, indexType)
}

// Bytes returns the size of the three buffers, including their unused room.
func (s *Store) Bytes() uint64 { return s.positions.Size() + s.attributes.Size() + s.indices.Size() }

// Destroy frees the buffers after the frames in flight.
func (s *Store) Destroy() {
	s.positions.Destroy()
	s.attributes.Destroy()
	s.indices.Destroy()
}

// Triangles returns how many triangles the full mesh has.
func (m *Stored) Triangles() int { return len(m.Source.Indices) / 3 }

// Bytes returns how much GPU memory the mesh takes, which for nil is none.
func (m *Stored) Bytes() uint64 {
	if m == nil {
		return 0
	}
	return m.vertices.Size*(positionBytes+attributeBytes) + m.indices.Size + m.Deformable.bytes()
}

// Destroy gives the mesh's room back to its store.
func (m *Stored) Destroy() {
	if m == nil {
		return
	}
	m.store.vertexRoom.Return(m.vertices)
	m.store.indexRoom.Return(m.indices)
	m.vertices, m.indices = suballoc.Span{}, suballoc.Span{}
	m.Deformable.destroy()
}
