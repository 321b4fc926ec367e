package sound

import (
	"math"
	"slices"
)

const (
	sincLobes = 16   // zero crossings on each side of the filter; more give a steeper cut-off, and take longer
	maxPhases = 1024 // positions between two samples for which the filter is tabulated
)

// resampler converts samples from their rate to [Rate], piece by piece. Each new sample is a sum of the
// old ones around it, weighted by a windowed sinc that cuts off at half the lower of the two rates.
type resampler struct {
	rate, reach int
	cutoff      float64
	filters     [maxPhases][]float32

	window [][2]float32 // the old samples that are still needed
	at     int          // The next new sample's filter starts at window[at/Rate].
}

func newResampler(rate int) *resampler {
	cutoff := min(1, Rate/float64(rate))
	return &resampler{rate: rate, cutoff: cutoff, reach: int(math.Ceil(sincLobes / cutoff))}
}

// add appends to out every new sample whose old ones have now all been given.
func (r *resampler) add(out, in [][2]float32) [][2]float32 {
	if r.rate == Rate || len(in) == 0 {
		return append(out, in...)
	}
	if r.window == nil { // Repeat the end samples, since a jump to silence would ring, and a loop would click.
		r.window = slices.Repeat(in[:1], r.reach-1)
	}
	r.window = append(r.window, in...)
	for ; r.at/Rate+2*r.reach <= len(r.window); r.at += r.rate {
		fraction := r.at % Rate
		filter := &r.filters[fraction*maxPhases/Rate]
		if *filter == nil { // The common rates have so few phases that each gets its exact filter.
			*filter = sincFilter(r.reach, r.cutoff, float64(fraction)/Rate)
		}
		var sumLeft, sumRight float32
		window := r.window[r.at/Rate:][:len(*filter)]
		for tap, weight := range *filter {
			sumLeft += weight * window[tap][0]
			sumRight += weight * window[tap][1]
		}
		out = append(out, [2]float32{sumLeft, sumRight})
	}
	r.window, r.at = slices.Delete(r.window, 0, r.at/Rate), r.at%Rate
	return out
}

// finish appends the last new samples to out.
func (r *resampler) finish(out [][2]float32) [][2]float32 {
	if len(r.window) == 0 {
		return out
	}
	return r.add(out, slices.Repeat(r.window[len(r.window)-1:], r.reach))
}

// appendResampled converts a whole sound.
func appendResampled(out, in [][2]float32, rate int) [][2]float32 {
	if len(in) == 0 {
		return out
	}
	r := newResampler(rate)
	return r.finish(r.add(slices.Grow(out, (len(in)*Rate+rate-1)/rate), in))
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
