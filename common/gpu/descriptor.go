package gpu

import (
	"cmp"
	"fmt"
	"sync/atomic"

	"github.com/cairn/cairn/common/vk"
)

// Binding is one numbered slot of a descriptor set.
type Binding struct {
	Binding uint32
	Type    vk.DescriptorType
	Stages  vk.ShaderStageFlags
}

// SetLayout is the shape of a descriptor set, with the pools that such sets come from.
//
// Each pool is sized for this layout alone and we count what we take, so we
// never learn from the driver that one is full. Some drivers would not say.
type SetLayout struct {
	Handle vk.DescriptorSetLayout

	name     string
	device   *Device
	bindings []Binding
	pools    []vk.DescriptorPool
	room     uint32             // sets left in the newest pool
	spare    []vk.DescriptorSet // destroyed, and ready to be used again

	// smallestBuffer has the least size that any set has given each binding, or 0. Workers read it as they build pipelines.
	smallestBuffer []atomic.Uint64
}

// Each pool holds twice the sets of the one before, up to a limit.
const (
	firstPoolSets   = 4
	maxPoolDoubling = 8
)

// NewSetLayout makes a layout with the given bindings.
func (d *Device) NewSetLayout(name string, bindings []Binding) (*SetLayout, error) {
	var info vk.DescriptorSetLayoutCreateInfo
	for _, b := range bindings {
		info.Bindings = append(info.Bindings, vk.DescriptorSetLayoutBinding{
			Binding: b.Binding, DescriptorType: b.Type, DescriptorCount: 1, StageFlags: b.Stages,
		})
	}
	handle, err := vk.CreateDescriptorSetLayout(d.Handle, &info)
	if err != nil {
		return nil, fmt.Errorf("set layout %s: %w", name, err)
	}
	d.setName(vk.ObjectTypeDescriptorSetLayout, uint64(handle), name)
	return &SetLayout{Handle: handle, name: name, device: d, bindings: bindings, smallestBuffer: make([]atomic.Uint64, len(bindings))}, nil
}

// Destroy frees the layout, and every set made from it, after the frames in flight.
func (l *SetLayout) Destroy() {
	if l == nil || l.Handle == 0 {
		return
	}
	d, handle := l.device, l.Handle
	l.Handle = 0
	d.retired.add(func() {
		for _, pool := range l.pools {
			vk.DestroyDescriptorPool(d.Handle, pool)
		}
		vk.DestroyDescriptorSetLayout(d.Handle, handle)
	})
}

// Resource is what a binding points at: a [*Buffer], a [Texture] or a [Storage].
type Resource interface {
	describe(d *Device, write *vk.WriteDescriptorSet) error
}

func (b *Buffer) describe(_ *Device, write *vk.WriteDescriptorSet) error {
	if t := write.DescriptorType; t != vk.DescriptorTypeUniformBuffer && t != vk.DescriptorTypeStorageBuffer {
		return fmt.Errorf("binding %d is a %v, not a buffer", write.DstBinding, t)
	}
	write.BufferInfo = []vk.DescriptorBufferInfo{{Buffer: b.Handle, Range: b.Size}}
	return nil
}

// Texture is an image with a way to sample it: GLSL's sampler2D.
type Texture struct {
	Image   *Image
	Sampler SamplerDesc
	View    vk.ImageView // of a part of the image; 0 for all of it
}

func (t Texture) describe(d *Device, write *vk.WriteDescriptorSet) error {
	if write.DescriptorType != vk.DescriptorTypeCombinedImageSampler {
		return fmt.Errorf("binding %d is a %v, not a texture", write.DstBinding, write.DescriptorType)
	}
	sampler, err := d.sampler(t.Sampler)
	write.ImageInfo = []vk.DescriptorImageInfo{{Sampler: sampler, ImageView: cmp.Or(t.View, t.Image.View), ImageLayout: ShaderRead.Layout}}
	return err
}

// Storage is one mip level of an image, for a compute shader to write: GLSL's image2D.
type Storage struct {
	Image *Image
	Level uint32
}

func (s Storage) describe(_ *Device, write *vk.WriteDescriptorSet) error {
	if write.DescriptorType != vk.DescriptorTypeStorageImage || int(s.Level) >= len(s.Image.LevelViews) {
		return fmt.Errorf("binding %d is a %v, and cannot store to level %d of %s", write.DstBinding, write.DescriptorType, s.Level, s.Image.Name)
	}
	write.ImageInfo = []vk.DescriptorImageInfo{{ImageView: s.Image.LevelViews[s.Level], ImageLayout: ComputeWrite.Layout}}
	return nil
}

// Set is a descriptor set. It never changes: to point at something else, make another.
type Set struct {
	Handle vk.DescriptorSet
	layout *SetLayout
}

// NewSet makes a set from one resource for each of the layout's bindings, in their order.
func (l *SetLayout) NewSet(resources ...Resource) (*Set, error) {
	if len(resources) != len(l.bindings) {
		return nil, fmt.Errorf("set %s: %d resources for %d bindings", l.name, len(resources), len(l.bindings))
	}
	handle, err := l.allocate()
	if err != nil {
		return nil, fmt.Errorf("set %s: %w", l.name, err)
	}
	writes := make([]vk.WriteDescriptorSet, len(resources))
	for i, resource := range resources {
		writes[i] = vk.WriteDescriptorSet{DstSet: handle, DstBinding: l.bindings[i].Binding, DescriptorType: l.bindings[i].Type}
		if err := resource.describe(l.device, &writes[i]); err != nil {
			l.spare = append(l.spare, handle)
			return nil, fmt.Errorf("set %s: %w", l.name, err)
		}
		for _, buffer := range writes[i].BufferInfo {
			smallest := &l.smallestBuffer[i]
			smallest.Store(min(buffer.Range, cmp.Or(smallest.Load(), buffer.Range)))
		}
	}
	vk.UpdateDescriptorSets(l.device.Handle, writes, nil)
	return &Set{Handle: handle, layout: l}, nil
}

func (l *SetLayout) allocate() (vk.DescriptorSet, error) {
	if last := len(l.spare) - 1; last >= 0 {
		handle := l.spare[last]
		l.spare = l.spare[:last]
		return handle, nil
	}
	if l.room == 0 {
		if err := l.addPool(); err != nil {
			return 0, err
		}
	}
	sets, err := vk.AllocateDescriptorSets(l.device.Handle, &vk.DescriptorSetAllocateInfo{
		DescriptorPool: l.pools[len(l.pools)-1], SetLayouts: []vk.DescriptorSetLayout{l.Handle},
	})
	if err != nil {
		return 0, err
	}
	l.room--
	l.device.setName(vk.ObjectTypeDescriptorSet, uint64(sets[0]), l.name)
	return sets[0], nil
}

func (l *SetLayout) addPool() error {
	info := vk.DescriptorPoolCreateInfo{MaxSets: firstPoolSets << min(len(l.pools), maxPoolDoubling)}
	for _, b := range l.bindings {
		info.PoolSizes = append(info.PoolSizes, vk.DescriptorPoolSize{Type: b.Type, DescriptorCount: info.MaxSets})
	}
	pool, err := vk.CreateDescriptorPool(l.device.Handle, &info)
	if err == nil {
		l.pools, l.room = append(l.pools, pool), info.MaxSets
	}
	return err
}

// Destroy gives the set back to its layout after the frames in flight.
func (s *Set) Destroy() {
	if s == nil || s.Handle == 0 {
		return
	}
	l, handle := s.layout, s.Handle
	s.Handle = 0
	l.device.retired.add(func() { l.spare = append(l.spare, handle) })
}
