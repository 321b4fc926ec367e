package picture

import "math"

// The sRGB curve of IEC 61966-2-1: a straight toe near black, then a power.
const (
	toeEndEncoded = 0.04045
	toeEndLinear  = 0.0031308
	toeSlope      = 12.92
	curveOffset   = 0.055
	curvePower    = 2.4
)

// ToLinear turns an sRGB channel, from 0 to 1, into an amount of light.
func ToLinear(encoded float32) float32 {
	if encoded <= toeEndEncoded {
		return encoded / toeSlope
	}
	return float32(math.Pow((float64(encoded)+curveOffset)/(1+curveOffset), curvePower))
}

// ToSRGB undoes [ToLinear]. Neither clamps its result.
func ToSRGB(linear float32) float32 {
	if linear <= toeEndLinear {
		return linear * toeSlope
	}
	return float32((1+curveOffset)*math.Pow(float64(linear), 1/curvePower) - curveOffset)
}
