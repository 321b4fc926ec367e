// Package geom holds the maths that mathgl lacks, or gets wrong for Vulkan.
//
// The world is right-handed with Y up, measured in metres. Clip space has Y
// down and a reversed depth: 1 at the near plane, 0 at the far plane. No
// function here turns degenerate input, such as a zero vector, into NaN.
package geom
