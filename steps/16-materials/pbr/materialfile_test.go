package pbr_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/engine"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/internal/test/enginetest"
	"github.com/cairn/cairn/steps/16-materials/pbr"
)

const triangleGLTF = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}],
"bufferViews": [{"buffer": 0, "byteLength": 60}], "buffers": [{"byteLength": 60, "uri": "data:application/octet-stream;base64,%[1]s"}],
"images": [{"uri": "masonry.png"}, {"uri": "rock.png"}], "textures": [{"source": 0}, {"source": 1}],
"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.9, 0.5, 0.2, 1], "metallicFactor": 0.7, "roughnessFactor": 0.6,
	"baseColorTexture": {"index": 0, %[2]s}, "metallicRoughnessTexture": {"index": 1, %[2]s}},
	"emissiveFactor": [0, 0.1, 0.2], "emissiveTexture": {"index": 1, %[2]s}, "occlusionTexture": {"index": 0, "strength": 0.8, %[2]s},
	"extensions": {"KHR_materials_clearcoat": {"clearcoatFactor": 0.5, "clearcoatRoughnessFactor": 0.3}}}]}`

const sameAsMaterial = `{"format": "cairn-material", "version": 1, "color": [0.9, 0.5, 0.2], "metal": 0.7, "roughness": 0.6, "emission": [0, 0.1, 0.2],
"maps": {"color": {"path": "masonry.png"}, "metal_roughness": {"path": "a.gltf", "key": "rock.png"}, "emission": {"path": "rock.png"},
	"occlusion": {"path": "masonry.png"}, "occlusion_strength": 0.8, "tiling": [0.2, 0.1], "offset": [0.25, 0], "rotation": 90},
"layers": {"clearcoat": 0.5, "clearcoat_roughness": 0.3}}`

func TestAMaterialFileDrawsAsAGLTFWithTheSameValues(t *testing.T) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	folder := t.TempDir()
	write := func(name string, data []byte) string {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
		return filepath.Join(folder, name)
	}
	for _, name := range []string{"masonry.png", "rock.png"} {
		data, err := fs.ReadFile(courtyard.Files(), name)
		require.NoError(t, err)
		write(name, data)
	}
	vertices, err := binary.Append(nil, binary.LittleEndian, []float32{-2, -1, -2, 2, -1, -2, 0, 2, -2, 0, 1, 1, 1, 0.5, 0})
	require.NoError(t, err)
	const placement = `"extensions": {"KHR_texture_transform": {"scale": [0.2, 0.1], "offset": [0.25, 0], "rotation": 1.5707964}}`
	gltf := write("a.gltf", fmt.Appendf(nil, triangleGLTF, base64.StdEncoding.EncodeToString(vertices), placement))
	same := write("same.material", []byte(sameAsMaterial))
	plain := write("plain.material", []byte(`{"format": "cairn-material", "version": 1}`))

	for name, features := range map[string][]engine.Feature{"Blinn-Phong": nil, "physically based": {pbr.Feature()}} {
		t.Run(name, func(t *testing.T) {
			l := enginetest.New(t, 24, 24, features...)
			sun := render.DirectionalLight{LightColor: render.White(1)}
			sun.Ambient = 0.3
			l.Spawn(entity.None, geom.Facing(mgl32.Vec3{}, mgl32.Vec3{0.2, -0.1, -1}), engine.With(sun))
			id := l.Spawn(entity.None, geom.Identity(), l.Model(gltf))
			want := l.Light()
			l.Attach(id, l.Material(plain))
			require.NotEqual(t, want, l.Light())
			l.Attach(id, l.Material(same))
			assert.Equal(t, want, l.Light())
		})
	}
}
