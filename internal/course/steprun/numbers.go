package steprun

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cairn/cairn/internal/base/stats"
)

// Number is one figure of a -stats file.
type Number struct {
	Name  string // as in the file
	Value float64
}

// Numbers returns a run's counts and times in the file's order, then its counters.
func Numbers(file stats.File) []Number {
	var numbers []Number
	for field, value := range reflect.ValueOf(file).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "version" && (value.CanInt() || value.CanUint() || value.CanFloat()) {
			numbers = append(numbers, Number{name, value.Convert(reflect.TypeFor[float64]()).Float()})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file.Counters)) {
		numbers = append(numbers, Number{name, float64(file.Counters[name])})
	}
	return numbers
}

// Lookup returns the number of that name.
func Lookup(numbers []Number, name string) (float64, bool) {
	for _, number := range numbers {
		if number.Name == name {
			return number.Value, true
		}
	}
	return 0, false
}
