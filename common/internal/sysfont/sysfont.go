// Package sysfont lists the fonts that are installed on the system.
package sysfont

import (
	"cmp"
	"io"
	"log"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"github.com/cairn/cairn/internal/base/disk"
)

// Installed returns the system's fonts, with the plainest first. The first call can take seconds.
func Installed() ([]fontscan.Footprint, error) {
	cache, err := disk.CacheDir("fonts")
	if err != nil {
		return nil, err
	}
	fonts, err := fontscan.SystemFonts(log.New(io.Discard, "", 0), cache)
	// The Last Resort font claims every character, and draws a box for each.
	fonts = slices.DeleteFunc(slices.Clone(fonts), func(f fontscan.Footprint) bool { return strings.Contains(f.Family, "lastresort") })
	slices.SortStableFunc(fonts, func(a, b fontscan.Footprint) int { return cmp.Compare(oddness(&a), oddness(&b)) })
	return fonts, err
}

// oddness is 0 for an upright sans-serif font of normal weight, and more for any other.
func oddness(f *fontscan.Footprint) (odd float32) {
	for _, unlike := range []bool{f.Aspect.Style != font.StyleNormal, !strings.Contains(f.Family, "sans"), strings.Contains(f.Family, "mono")} {
		if unlike {
			odd++
		}
	}
	weight := float32(f.Aspect.Weight/font.WeightNormal - 1)
	return odd + 2*max(weight, -weight)
}
