package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

// document is the JSON of a glTF file, as far as we use it. Fields have the
// names of the specification, and a pointer is nil where a default applies.
type document struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsUsed     []string
	ExtensionsRequired []string

	Scene       reference
	Scenes      []struct{ Nodes []integer }
	Nodes       []node
	Meshes      []mesh
	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer
	Materials   []material
	Textures    []texture
	Images      []image
	Samplers    []sampler
	Cameras     []camera
	Skins       []skin
	Animations  []animation
	Extensions  struct {
		Punctual struct{ Lights []light } `json:"KHR_lights_punctual"`
	}

	binary []byte // the second chunk of a GLB
}

type node struct {
	Name                                 label
	Children                             []integer
	Matrix, Translation, Rotation, Scale []float32
	Mesh, Camera, Skin                   reference
	Weights                              []float32
	Extensions                           struct {
		Punctual   struct{ Light reference }       `json:"KHR_lights_punctual"`
		Instancing struct{ Attributes attributes } `json:"EXT_mesh_gpu_instancing"`
	}
}

// attributes gives the accessor of each name, such as POSITION.
type attributes map[string]reference

type mesh struct {
	Name       label
	Primitives []primitive
	Weights    []float32
}

type primitive struct {
	Attributes              attributes
	Targets                 []attributes
	Indices, Material, Mode reference
	Extensions              struct {
		Draco struct {
			BufferView reference
			Attributes attributes // gives the ID of each in the compressed mesh
		} `json:"KHR_draco_mesh_compression"`
	}
}

type accessor struct {
	BufferView                       reference
	ByteOffset, ComponentType, Count integer
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count           integer
		Indices, Values struct{ BufferView, ByteOffset, ComponentType integer }
	}
}

type byteRange struct{ Buffer, ByteOffset, ByteLength integer }

type bufferView struct {
	byteRange
	ByteStride integer
	Extensions struct {
		MeshoptEXT *meshoptView `json:"EXT_meshopt_compression"`
		MeshoptKHR *meshoptView `json:"KHR_meshopt_compression"`
	}

	decoded []byte // the content, if it was compressed
}

type meshoptView struct {
	byteRange
	ByteStride, Count integer
	Mode, Filter      string
}

type buffer struct {
	URI        string
	ByteLength integer
}

type material struct {
	Name                           label
	PBRMetallicRoughness           metallicRoughness
	NormalTexture, EmissiveTexture *textureInfo
	OcclusionTexture               *textureInfo
	EmissiveFactor                 [3]float32
	AlphaMode                      string
	AlphaCutoff                    *float32
	DoubleSided                    bool
	Extensions                     struct {
		Unlit      *struct{}                           `json:"KHR_materials_unlit"`
		Emissive   struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Glossiness *specularGlossiness                 `json:"KHR_materials_pbrSpecularGlossiness"`
		Specular   specular                            `json:"KHR_materials_specular"`

		Transmission transmission           `json:"KHR_materials_transmission"`
		Volume       volume                 `json:"KHR_materials_volume"`
		IOR          struct{ IOR *float32 } `json:"KHR_materials_ior"`
		Clearcoat    clearcoat              `json:"KHR_materials_clearcoat"`
		Sheen        sheen                  `json:"KHR_materials_sheen"`
	}
}

type metallicRoughness struct {
	BaseColorFactor                            []float32
	MetallicFactor, RoughnessFactor            *float32
	BaseColorTexture, MetallicRoughnessTexture *textureInfo
}

type specularGlossiness struct {
	DiffuseFactor, SpecularFactor             []float32
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *textureInfo
}

type transmission struct {
	TransmissionFactor  float32
	TransmissionTexture *textureInfo
}

type volume struct {
	ThicknessFactor, AttenuationDistance float32
	AttenuationColor                     []float32
	ThicknessTexture                     *textureInfo
}

type clearcoat struct {
	ClearcoatFactor, ClearcoatRoughnessFactor                           float32
	ClearcoatTexture, ClearcoatRoughnessTexture, ClearcoatNormalTexture *textureInfo
}

type sheen struct {
	SheenColorFactor                         [3]float32
	SheenRoughnessFactor                     float32
	SheenColorTexture, SheenRoughnessTexture *textureInfo
}

// specular is also where Assimp 6 puts an older format's specular colour and map.
type specular struct {
	SpecularFactor                        *float32
	SpecularColorFactor                   []float32
	SpecularTexture, SpecularColorTexture *textureInfo
}

type textureInfo struct {
	Index      reference
	TexCoord   integer
	Scale      *float32 // of a normal map
	Strength   *float32 // of an occlusion map
	Extensions struct {
		Transform struct {
			Offset   [2]float32
			Scale    *[2]float32
			Rotation float32
			TexCoord reference
		} `json:"KHR_texture_transform"`
	}
}

type texture struct {
	Source, Sampler reference
	Extensions      struct {
		WebP struct{ Source reference } `json:"EXT_texture_webp"`
		KTX2 struct{ Source reference } `json:"KHR_texture_basisu"`
	}
}

type image struct {
	Name       label
	URI        string
	BufferView reference
}

type sampler struct{ MagFilter, MinFilter, WrapS, WrapT integer }

type camera struct {
	Perspective, Orthographic *struct{ YFov, YMag, ZNear, ZFar float32 }
}

type light struct {
	Type      string
	Color     []float32
	Intensity *float32
	Range     float32
	Spot      struct{ InnerConeAngle, OuterConeAngle *float32 }
}

type skin struct {
	Name                label
	Joints              []integer
	InverseBindMatrices reference
}

type animation struct {
	Name     label
	Channels []channel
	Samplers []struct {
		Input, Output integer
		Interpolation string
	}
}

type channel struct {
	Sampler integer
	Target  struct {
		Node reference
		Path string
	}
}

// integer is a whole number, which JSON may also spell 3.0 or 3e0.
type integer int

func (n *integer) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value != math.Trunc(value) || value < 0 || value > math.MaxUint32 {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.24q", text), Type: reflect.TypeFor[integer]()}
	}
	*n = integer(value)
	return nil
}

// reference is an integer that may be left out. Some exporters write null or -1 for that.
type reference struct {
	index integer
	given bool
}

func (r *reference) UnmarshalJSON(text []byte) error {
	if r.given = string(text) != "null" && string(text) != "-1"; !r.given {
		return nil
	}
	return r.index.UnmarshalJSON(text)
}

// label is a name, cut short because every instance and key repeats it.
type label string

func (l *label) UnmarshalJSON(text []byte) error {
	const maxBytes = 256
	var name string
	err := json.Unmarshal(text, &name)
	*l = label(strings.ToValidUTF8(name[:min(len(name), maxBytes)], ""))
	return err
}

// or returns the label, or for an item without one its kind and index.
func (l label) or(kind string, index integer) string {
	if l == "" {
		return fmt.Sprintf("%s %d", kind, index)
	}
	return string(l)
}

// item returns list[index], or an error that calls it a kind.
func item[T any](list []T, kind string, index integer) (*T, error) {
	if int(index) >= len(list) {
		return nil, fmt.Errorf("%s %d is out of range: there are %d", kind, index, len(list))
	}
	return &list[index], nil
}

// valueOr returns what the file gave, or the specification's default.
func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
