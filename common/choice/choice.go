// Package choice defines command-line flags whose values are checked as they are read.
package choice

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Set is a flag set that can also define checked flags. Each leaves its variable alone if it is not given.
type Set struct{ *flag.FlagSet }

// One defines a flag that takes one of names.
func (s Set) One(chosen *string, name, usage string, names ...string) {
	s.Func(name, usage+": "+strings.Join(names, ", "), func(text string) error {
		*chosen = text
		return check(text, names)
	})
}

// Many defines a flag that takes any of names, with commas between them. It may be repeated.
func (s Set) Many(chosen map[string]bool, name, usage string, names ...string) {
	s.Func(name, usage+": "+strings.Join(names, ", "), func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			item = strings.TrimSpace(item)
			if err := check(item, names); err != nil {
				return err
			}
			chosen[item] = true
		}
		return nil
	})
}

func check(text string, names []string) error {
	if !slices.Contains(names, text) {
		return fmt.Errorf("want one of %s", strings.Join(names, ", "))
	}
	return nil
}

// Count defines a flag that takes a whole number from low to high.
func (s Set) Count(count *int, name, usage string, low, high int) {
	s.Func(name, usage, func(text string) (err error) {
		if *count, err = strconv.Atoi(text); err != nil || *count < low || *count > high {
			return fmt.Errorf("want a whole number from %d to %d", low, high)
		}
		return nil
	})
}

// Numbers defines a flag that takes count numbers, with commas between them.
func (s Set) Numbers(numbers *[]float32, name, usage string, count int) {
	s.Func(name, usage, func(text string) (err error) {
		*numbers, err = ParseNumbers(text, count)
		return err
	})
}
