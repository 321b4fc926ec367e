// Package choice defines command-line flags whose values are checked as they are read.
package choice

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// One defines a flag that takes one of names. It is empty if the flag is not given.
func One(name, usage string, names ...string) *string {
	var chosen string
	flag.Func(name, usage+": "+strings.Join(names, ", "), func(text string) error {
		chosen = text
		return check(text, names)
	})
	return &chosen
}

// Many defines a flag that takes any of names, with commas between them. It may be repeated.
func Many(name, usage string, names ...string) map[string]bool {
	chosen := map[string]bool{}
	flag.Func(name, usage+": "+strings.Join(names, ", "), func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			item = strings.TrimSpace(item)
			if err := check(item, names); err != nil {
				return err
			}
			chosen[item] = true
		}
		return nil
	})
	return chosen
}

func check(text string, names []string) error {
	if !slices.Contains(names, text) {
		return fmt.Errorf("want one of %s", strings.Join(names, ", "))
	}
	return nil
}

// Count defines a flag that takes a whole number from low to high. It is 0 if the flag is not given.
func Count(name, usage string, low, high int) *int {
	var count int
	flag.Func(name, usage, func(text string) (err error) {
		if count, err = strconv.Atoi(text); err != nil || count < low || count > high {
			return fmt.Errorf("want a whole number from %d to %d", low, high)
		}
		return nil
	})
	return &count
}

// Numbers defines a flag that takes count numbers, with commas between them. It is empty if the flag is not given.
func Numbers(name, usage string, count int) *[]float32 {
	var numbers []float32
	flag.Func(name, usage, func(text string) (err error) {
		numbers, err = ParseNumbers(text, count)
		return err
	})
	return &numbers
}
