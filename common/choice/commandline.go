package choice

import "flag"

// One is [Set.One] on the flags of package flag. The result is empty if the flag is not given.
func One(name, usage string, names ...string) *string {
	var chosen string
	Set{flag.CommandLine}.One(&chosen, name, usage, names...)
	return &chosen
}

// Many is [Set.Many] on the flags of package flag.
func Many(name, usage string, names ...string) map[string]bool {
	chosen := map[string]bool{}
	Set{flag.CommandLine}.Many(chosen, name, usage, names...)
	return chosen
}

// Count is [Set.Count] on the flags of package flag. The result is 0 if the flag is not given.
func Count(name, usage string, low, high int) *int {
	var count int
	Set{flag.CommandLine}.Count(&count, name, usage, low, high)
	return &count
}

// Numbers is [Set.Numbers] on the flags of package flag. The result is empty if the flag is not given.
func Numbers(name, usage string, count int) *[]float32 {
	var numbers []float32
	Set{flag.CommandLine}.Numbers(&numbers, name, usage, count)
	return &numbers
}
