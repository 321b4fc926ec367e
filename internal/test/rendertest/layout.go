package rendertest

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/shader"
	"github.com/cairn/cairn/internal/base/spirv"
)

// AssertLayout checks that each member of a shader's named block has a field of
// the same name, offset and size in T.
func AssertLayout[T any](t testing.TB, file shader.File, block string) {
	t.Helper()
	code, err := file.Load(shader.Embedded, shader.Code{})
	require.NoError(t, err)
	module, err := spirv.Read(code.SPIRV)
	require.NoError(t, err)
	found := module.PushConstants
	for _, d := range module.Descriptors {
		if d.Name == block {
			found = d.Type
		}
	}
	require.True(t, found != nil && found.Name == block, "the shader has no block %s", block)
	compare(t, block, found, reflect.TypeFor[T]())
}

func compare(t testing.TB, path string, glsl *spirv.Type, in reflect.Type) {
	t.Helper()
	switch {
	case glsl.Members != nil:
		require.Equal(t, reflect.Struct, in.Kind(), path)
		for _, member := range glsl.Members {
			field, ok := in.FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, member.Name) })
			require.True(t, ok, "%s has no field for %s.%s", in, path, member.Name)
			assert.EqualValues(t, member.Offset, field.Offset, "offset of %s.%s", path, member.Name)
			compare(t, path+"."+member.Name, member.Type, field.Type)
		}
	case glsl.Element != nil:
		if glsl.Length > 0 {
			assert.EqualValues(t, glsl.Length, in.Len(), "length of %s", path)
		}
		assert.EqualValues(t, glsl.Stride, in.Elem().Size(), "stride of %s", path)
		compare(t, path+"[]", glsl.Element, in.Elem())
	default:
		assert.EqualValues(t, glsl.Size, in.Size(), "size of %s", path)
	}
}
