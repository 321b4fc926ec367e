package main

import (
	"errors"

	"github.com/cairn/cairn/common/vk"
)

// createSetLayout describes set 0 of the shaders: binding 0 is one texture, which the fragment shader reads.
func createSetLayout(cleanup *Cleanup, d *Device) (vk.DescriptorSetLayout, error) {
	layout, err := vk.CreateDescriptorSetLayout(d.handle, &vk.DescriptorSetLayoutCreateInfo{
		Bindings: []vk.DescriptorSetLayoutBinding{{
			Binding: 0, DescriptorType: vk.DescriptorTypeCombinedImageSampler, DescriptorCount: 1,
			StageFlags: vk.ShaderStageFragmentBit,
		}},
	})
	cleanup.add(func() { vk.DestroyDescriptorSetLayout(d.handle, layout) })
	return layout, err
}

// createDescriptorPool reserves room for one set with one texture. Destroying the pool frees its sets.
func createDescriptorPool(cleanup *Cleanup, d *Device) (vk.DescriptorPool, error) {
	pool, err := vk.CreateDescriptorPool(d.handle, &vk.DescriptorPoolCreateInfo{
		MaxSets:   1,
		PoolSizes: []vk.DescriptorPoolSize{{Type: vk.DescriptorTypeCombinedImageSampler, DescriptorCount: 1}},
	})
	cleanup.add(func() { vk.DestroyDescriptorPool(d.handle, pool) })
	return pool, err
}

// createTextureSet uploads the cube's texture, and returns a descriptor set that points to it.
func createTextureSet(cleanup *Cleanup, d *Device, layout vk.DescriptorSetLayout) (vk.DescriptorSet, error) {
	texture, textureErr := uploadTexture(cleanup, d, paintTile())
	sampler, samplerErr := createSampler(cleanup, d)
	pool, poolErr := createDescriptorPool(cleanup, d)
	if err := errors.Join(textureErr, samplerErr, poolErr); err != nil {
		return 0, err
	}
	sets, err := vk.AllocateDescriptorSets(d.handle, &vk.DescriptorSetAllocateInfo{
		DescriptorPool: pool, SetLayouts: []vk.DescriptorSetLayout{layout},
	})
	if err != nil {
		return 0, err
	}
	vk.UpdateDescriptorSets(d.handle, []vk.WriteDescriptorSet{{
		DstSet: sets[0], DstBinding: 0, DescriptorType: vk.DescriptorTypeCombinedImageSampler,
		ImageInfo: []vk.DescriptorImageInfo{{Sampler: sampler, ImageView: texture.view, ImageLayout: shaderRead.layout}},
	}}, nil)
	return sets[0], nil
}
