package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBenchRefusesBeforeItRuns(t *testing.T) {
	enterCheckout(t)
	for line, want := range map[string]struct {
		code  int
		cause string
	}{
		"bench field":                  {exitUsage, "-only"},
		"bench -size big":              {exitUsage, "such as 1280x720"},
		"bench -frames 2":              {exitUsage, "at least 3"},
		"bench -scale 0":               {exitUsage, "at least 1"},
		"bench -only field":            {exitUsage, "the groups are 07-field"},
		"bench -only 07-swarm":         {exitUsage, "needs 07-deferred"},
		"bench -pack here -scale 10":   {exitUsage, "to the packed tool"},
		"bench -scenes here -frames 9": {exitUsage, "only -scale"},
		"bench -json no/such.json":     {exitFailure, "there is no folder no"},
		"bench -json light":            {exitFailure, "it is a folder"},
		"bench":                        {exitFailure, "nothing to measure"},
	} {
		code, stdout, stderr := cairn(line)
		assert.Equal(t, want.code, code, line)
		assert.Empty(t, stdout, line)
		assert.Contains(t, stderr, want.cause, line)
		assert.Equal(t, 1, strings.Count(stderr, "\n"), line)
	}
}
