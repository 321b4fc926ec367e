//go:build !linux

package speaker

// hush has nothing to do: only ALSA prints messages of its own.
func hush() {}
