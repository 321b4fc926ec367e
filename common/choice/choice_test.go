package choice

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	one  = One("one", "", "a", "b")
	many = Many("many", "", "a", "b", "c")
)

func TestChoices(t *testing.T) {
	require.EqualError(t, flag.Set("one", "a,b"), "want one of a, b")
	require.NoError(t, flag.Set("one", "b"))
	assert.Equal(t, "b", *one)
	require.NoError(t, flag.Set("many", "a, c"))
	assert.Equal(t, map[string]bool{"a": true, "c": true}, many)
	require.Error(t, flag.Set("many", "a,d"))
}
