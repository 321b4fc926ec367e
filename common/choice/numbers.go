package choice

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// ParseNumbers reads exactly count finite numbers, with commas between them.
func ParseNumbers(text string, count int) (numbers []float32, err error) {
	for field := range strings.SplitSeq(text, ",") {
		number, err := strconv.ParseFloat(strings.TrimSpace(field), 32)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			numbers = nil
			break
		}
		numbers = append(numbers, float32(number))
	}
	if len(numbers) != count {
		return nil, fmt.Errorf("want %d numbers, with commas between them", count)
	}
	return numbers, nil
}
