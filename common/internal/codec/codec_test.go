package codec

import (
	"log/slog"
	"math"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/internal/base/jsontext"
)

type everything struct {
	UVScale int8
	Seed    uint64
	On      bool   `json:"enabled,omitempty"`
	Cache   func() `json:"-"`
	Level   slog.Level
	Turn    mgl32.Quat
	Shader  asset.ID
	Picture asset.Ref
	Stops   []struct{ At float64 }
}

// rewrite decodes text over a value whose shader is set, and encodes the result.
func rewrite(t *testing.T, text string) (everything, string, error) {
	library, err := asset.Open(asset.Config{})
	require.NoError(t, err)
	value := everything{Shader: library.Resolve("builtin:plain.glsl")}
	v, assets := reflect.ValueOf(&value).Elem(), NewAssets(library, "", map[asset.ID]string{})
	typ, err := Compile(v)
	require.NoError(t, err)
	src, err := jsontext.Parse([]byte(text))
	require.NoError(t, err)
	extra, err := typ.Decode(src, v, assets)
	var w jsontext.Writer
	require.NoError(t, typ.Encode(&w, v, extra, assets))
	return value, string(w.Bytes()), err
}

func TestEveryForm(t *testing.T) {
	const text = `{
  "uv_scale": -128,
  "seed": 18446744073709551615,
  "enabled": true,
  "level": "WARN",
  "turn": [1, 2, 3, 4],
  "shader": null,
  "stops": [
    {
      "at": 0.1234567890123,
      "ease": "in"
    }
  ]
}
`
	value, written, err := rewrite(t, text)
	require.NoError(t, err)
	assert.Equal(t, text, written)
	assert.Equal(t, everything{
		UVScale: -128, Seed: math.MaxUint64, On: true, Level: slog.LevelWarn,
		Turn: mgl32.Quat{W: 4, V: mgl32.Vec3{1, 2, 3}}, Stops: []struct{ At float64 }{{0.1234567890123}},
	}, value)
}

func TestWrongValues(t *testing.T) {
	for text, message := range map[string]string{
		`{"uv_scale": 128}`: "from -128 to 127, found 128",
		`{"seed": -1}`:      "found -1",
		`{"enabled": 1}`:    "expected true or false",
		`{"level": "LOUD"}`: "LOUD",
		`{"picture": {}}`:   `needs a "path"`,
		`{"stops": [3]}`:    "1:12: expected an object",
	} {
		_, _, err := rewrite(t, text)
		assert.ErrorContains(t, err, message)
	}
}

func TestTypesThatCannotBeSaved(t *testing.T) {
	type tree struct{ Branches []tree }
	type inner struct{ Size int }
	type clash struct {
		inner
		Size int
	}
	for message, value := range map[string]any{
		"contains itself":                 tree{},
		`two fields are called "size"`:    clash{},
		"field P: *int is not plain data": struct{ P *int }{},
	} {
		_, err := Compile(reflect.ValueOf(value))
		assert.ErrorContains(t, err, message)
	}
}
