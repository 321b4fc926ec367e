package obj

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/model"
)

const painted = "mtllib m.mtl\nusemtl p\n" + points + "vt 0.5 0.25\nf 1/1 2/1 3/1\n"

// withMaterial loads a triangle whose material has the given statements.
func withMaterial(t *testing.T, statements string) *model.Model {
	t.Helper()
	return load(t, painted, "m.mtl", "newmtl p\n"+statements, "t.png", "T", "2 old #1.png", "T", "maps/u.png", "T")
}

func TestMaterialTerms(t *testing.T) {
	m := withMaterial(t, "Ka 1 1 1\n\tKd 0.1 0.2 0.3 # paint\r\nks 0.5\nKe 4 5 6\nNs 90\nd 0.5\nillum 2\n"+
		"map_Kd t.png\nmap_Ks maps/u.png\nMAP_KE ./T.PNG\nnewmtl unused\nmap_Kd absent.png")
	want := model.DefaultMaterial()
	want.Name, want.Key, want.Shininess, want.Alpha = "p", "p", 90, model.Blend
	want.Diffuse, want.Specular, want.Emission = mgl32.Vec4{0.1, 0.2, 0.3, 0.5}, mgl32.Vec3{0.5, 0.5, 0.5}, mgl32.Vec3{4, 5, 6}
	want.Maps[model.DiffuseMap].Image, want.Maps[model.SpecularMap].Image, want.Maps[model.EmissionMap].Image = 0, 1, 0
	assert.Equal(t, []model.Material{want}, m.Materials)
	assert.Len(t, m.Images, 2)
	assert.Empty(t, m.Warnings)
	assert.Equal(t, float32(1), withMaterial(t, "Ns 0").Materials[0].Shininess)
}

func TestOpacity(t *testing.T) {
	for text, want := range map[string]float32{
		"": 1, "Tr 0.25": 0.75, "Tr 1": 1, "d 1\nTr 0": 1, "d 1\nTr 0.5": 1, "Tr 0.5\nd 1": 1, "d -halo 0.5": 0.5, "d 7": 1, "d 0": 1,
	} {
		assert.Equal(t, want, withMaterial(t, text).Materials[0].Diffuse.W(), text)
	}
}

func TestMapIsNotMultipliedByBlack(t *testing.T) {
	white := mgl32.Vec3{1, 1, 1}
	for _, colors := range []string{"", "Kd 0 0 0\nKs 0 0 0\nKe 0 0 0"} {
		got := withMaterial(t, "map_Kd t.png\nmap_Ks t.png\nmap_Ke t.png\n"+colors).Materials[0]
		assert.Equal(t, []mgl32.Vec3{white, white, white}, []mgl32.Vec3{got.Diffuse.Vec3(), got.Specular, got.Emission})
	}
	assert.Zero(t, withMaterial(t, "Kd 0 0 0").Materials[0].Diffuse.Vec3(), "black paint stays black")
}

func TestTexturePaths(t *testing.T) {
	for _, path := range []string{
		"2 old #1.png", `"2 old #1.png" # note`, "'t.png'", `.\maps\U.png`, `D:\My Art\t.png`, "t.png #note",
		"-s 1 1 1 2 old #1.png", "-bm 0.5 2 old #1.png", "-mm 0 1 2 old #1.png",
		"-clamp on -blendu off -o 0 -t 0 0 0 -imfchan r -texres 512 t.png",
	} {
		m := withMaterial(t, "map_Kd "+path)
		assert.Empty(t, m.Warnings, path)
		assert.Equal(t, "T", string(m.Images[0].Data), path)
	}
}

func TestDiffuseMapMovesUVs(t *testing.T) {
	m := withMaterial(t, "map_Kd -s 4 2 1 -o -0.5 0.25 t.png\nmap_Ks -s 9 9 t.png")
	assert.Equal(t, mgl32.Vec2{1.5, 0.25}, m.Meshes[0].Vertices[0].UV)
	specular := m.Materials[0].Maps[model.SpecularMap].Coordinates(&m.Meshes[0].Vertices[0])
	assert.Equal(t, mgl32.Vec2{9 * 0.5, 1 - 9*0.25}, specular, "each map keeps its own options")
}

func TestFaultsInMaterialsAreWarnings(t *testing.T) {
	m := withMaterial(t, "Kd 1 0\nNs many\nmap_Ke\nmap_Kd C:\\gone.png\nmap_Ks C:\\gone.png")
	assert.Equal(t, []string{
		"m.mtl:2: Kd is skipped: a colour needs 1 or 3 numbers, but this has 2",
		`m.mtl:3: Ns is skipped: "many" is not a number`,
		"m.mtl:4: map_Ke is skipped: the map names no file",
		`m.mtl:5: texture "C:\gone.png": not found inside the model's folder`,
	}, m.Warnings)
	assert.Equal(t, []model.Image{{Name: `C:\gone.png`, Key: `C:\gone.png`}}, m.Images)

	for want, files := range map[string][]string{
		`a.obj:1: material library "m.mtl": not found`:     nil,
		`a.obj:2: material "p" is not defined`:             {"m.mtl", "newmtl q"},
		"a.obj:1: material library m.mtl: this is an HTML": {"m.mtl", "<html>"},
		"m.mtl:1: this is binary":                          {"m.mtl", "\x01\x02\x03"},
		`using "a.mtl"`:                                    {"a.mtl", "newmtl p"},
	} {
		m := load(t, painted, files...)
		require.Len(t, m.Warnings, 1, want)
		assert.Contains(t, m.Warnings[0], want)
		assert.Equal(t, model.DefaultMaterial().Diffuse, m.Materials[0].Diffuse)
	}
}

func TestSeveralLibrariesAndAwkwardNames(t *testing.T) {
	for _, libraries := range []string{
		"one.mtl my two.MTL", `"one.mtl" "my two.mtl"`, "one.mtl\nmtllib my two.mtl # note\nmtllib ./one.mtl", `C:\My Art\one.mtl .\my two.mtl`,
	} {
		m := load(t, points+"usemtl Material #25\nf 1 2 3\nusemtl material #26 # note\nf 1 2 3\nusemtl (null)\nf 1 2 3\nmtllib "+libraries,
			"one.mtl", "newmtl Material #25\nNs 25", "my two.mtl", "\ufeffnewmtl Material #26\rNs 26")
		assert.Empty(t, m.Warnings, libraries)
		assert.Equal(t, float32(25), m.Materials[0].Shininess)
		assert.Equal(t, float32(26), m.Materials[1].Shininess)
	}
}

func TestNamesThatDifferAfterAHash(t *testing.T) {
	m := load(t, "mtllib m #a.mtl\n"+points+"o Door #L\nusemtl Paint #FF0000\nf 1 2 3\no Door #R\nf 1 2 3\nusemtl Paint #AAFFAA\nf 1 2 3",
		"m #a.mtl", "newmtl Paint #FF0000\nKd 1 0 0\nnewmtl Paint #AAFFAA\nKd 0 1 0\nmap_Kd t #b.png", "t #b.png", "T")
	assert.Empty(t, m.Warnings)
	require.Len(t, m.Materials, 2)
	assert.Equal(t, []mgl32.Vec4{{1, 0, 0, 1}, {0, 1, 0, 1}}, []mgl32.Vec4{m.Materials[0].Diffuse, m.Materials[1].Diffuse})
	require.Len(t, m.Meshes, 3)
	assert.Equal(t, "Door #R/Paint #AAFFAA", m.Meshes[2].Key)

	for _, names := range [][2]string{{"p #note", "p"}, {"p", "p #note"}, {"p #note", "p #note"}} {
		m := load(t, "mtllib m.mtl\nusemtl "+names[0]+"\n"+triangle, "m.mtl", "newmtl "+names[1]+"\nNs 7")
		assert.Equal(t, float32(7), m.Materials[0].Shininess, names)
		assert.Equal(t, []string{"p", "/p"}, []string{m.Materials[0].Key, m.Meshes[0].Key}, names)
	}
}

func TestWhatIsReplacedGivesAWarning(t *testing.T) {
	const turned = "\xff\xd8\xff\xe1\x00\x1eExif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	for statements, want := range map[string]string{"d 0": "taken as opaque", "newmtl p": "defined again", "map_Kd t.jpg": "EXIF"} {
		m := load(t, painted, "m.mtl", "newmtl p\n"+statements, "t.jpg", turned)
		require.Len(t, m.Warnings, 1, statements)
		assert.Contains(t, m.Warnings[0], want)
	}
}

func TestMaterialLimits(t *testing.T) {
	small := defaultLimits
	small.materials, small.imageBytes = 1, 1
	m, err := read("a.obj", strings.NewReader(painted),
		beside("m.mtl", "newmtl p\nmap_Kd t\nmap_Ks u\nnewmtl q", "t", "T", "u", "U"), small)
	require.NoError(t, err)
	require.Len(t, m.Warnings, 2)
	assert.Contains(t, m.Warnings[0], "more materials than the limit")
	assert.Nil(t, m.Images[1].Data)
}
