package sound

import (
	"math"
	"slices"
)

const (
	sincLobes = 16   // zero crossings on each side of the filter; more give a steeper cut-off, and take longer
	maxPhases = 1024 // positions between two samples for which the filter is tabulated
)

// appendResampled converts samples from their rate to [Rate]. Each new sample is a sum of the old ones
// around it, weighted by a windowed sinc that cuts off at half the lower of the two rates.
func appendResampled(out, in [][2]float32, rate int) [][2]float32 {
	if rate == Rate || len(in) == 0 {
		return append(out, in...)
	}
	cutoff := min(1, Rate/float64(rate))
	reach := int(math.Ceil(sincLobes / cutoff))
	// Repeat the end samples, since a jump to silence would ring, and a loop would click.
	padded := slices.Concat(slices.Repeat(in[:1], reach-1), in, slices.Repeat(in[len(in)-1:], reach))
	count := (len(in)*Rate + rate - 1) / rate
	out = slices.Grow(out, count)
	var filters [maxPhases][]float32
	for i := range count {
		whole, fraction := i*rate/Rate, i*rate%Rate
		filter := &filters[fraction*maxPhases/Rate]
		if *filter == nil { // The common rates have so few phases that each gets its exact filter.
			*filter = sincFilter(reach, cutoff, float64(fraction)/Rate)
		}
		var sumLeft, sumRight float32
		window := padded[whole:][:len(*filter)]
		for tap, weight := range *filter {
			sumLeft += weight * window[tap][0]
			sumRight += weight * window[tap][1]
		}
		out = append(out, [2]float32{sumLeft, sumRight})
	}
	return out
}

// sincFilter returns the weights of the samples around a point, with reach samples on each side.
// The point lies a fraction of the way from the nearest sample before it to the next.
func sincFilter(reach int, cutoff, fraction float64) []float32 {
	weights := make([]float32, 2*reach)
	for tap := range weights {
		x := math.Pi * (float64(tap-reach+1) - fraction)
		sinc := cutoff
		if x != 0 {
			sinc = math.Sin(cutoff*x) / x
		}
		blackman := 0.42 + 0.5*math.Cos(x/float64(reach)) + 0.08*math.Cos(2*x/float64(reach))
		weights[tap] = float32(sinc * blackman)
	}
	return weights
}
