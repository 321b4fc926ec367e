package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// paintTile returns the cube's texture: a cairn in front of the sun, in a frame.
func paintTile() *image.NRGBA {
	const size = 256
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			c := tileColor((float64(x)+0.5)/size, (float64(y)+0.5)/size)
			picture.SetNRGBA(x, y, color.NRGBA{R: uint8(c[0]), G: uint8(c[1]), B: uint8(c[2]), A: 255})
		}
	}
	return picture
}

// tileColor returns the sRGB colour at a place in the texture, by painting shapes over each other.
func tileColor(u, v float64) mgl64.Vec3 {
	const softness = 0.008 // Each shape's edge fades over this distance.
	c := mgl64.Vec3{255*v + 36*(1-v), 176*v + 132*(1-v), 112*v + 176*(1-v)}
	// The argument inside is the distance to the shape's edge, which is negative outside the shape.
	paint := func(inside, red, green, blue float64) {
		c = c.Add(mgl64.Vec3{red, green, blue}.Sub(c).Mul(mgl64.Clamp(0.5+inside/softness, 0, 1)))
	}
	ellipse := func(x, y, width, height float64) float64 { return (1 - math.Hypot((u-x)/width, (v-y)/height)) * height }

	paint(ellipse(0.68, 0.38, 0.16, 0.16), 255, 226, 150)
	paint(ellipse(0.45, 1.1, 0.9, 0.32), 38, 84, 82)
	paint(ellipse(0.45, 0.73, 0.25, 0.09), 44, 50, 70)
	paint(ellipse(0.47, 0.58, 0.19, 0.075), 66, 70, 92)
	paint(ellipse(0.44, 0.455, 0.135, 0.062), 44, 50, 70)
	paint(ellipse(0.46, 0.355, 0.08, 0.048), 66, 70, 92)
	fromCenter := max(math.Abs(u-0.5), math.Abs(v-0.5))
	paint(fromCenter-0.43, 244, 234, 214)
	paint(fromCenter-0.48, 196, 104, 58)
	return c
}
