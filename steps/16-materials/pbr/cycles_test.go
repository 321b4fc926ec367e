package pbr

import (
	"encoding/binary"
	"encoding/json"
	"flag"
	"image"
	"image/color"
	"image/jpeg"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/importer"
	"github.com/cairn/cairn/common/picture"
)

var (
	cyclesPanorama = flag.String("cycles", "", "compare with Blender's Cycles under this Radiance `file`, such as builtin:studio.hdr")
	cyclesPicture  = flag.String("cycles-picture", "", "save Cairn's picture beside that of Cycles in this JPEG `file`")
	cyclesLimit    = flag.Float64("cycles-limit", 0.05, "allow each ball a mean error of this `fraction`")
	cyclesCell     = flag.Int("cycles-cell", 48, "give each ball a square of this many `pixels`")
)

// cyclesJob is what testdata/cycles.py reads.
type cyclesJob struct {
	Panorama, Output       string
	Width, Height, Samples int
	Distance, FieldOfView  float32
	Balls                  []cyclesBall
}

type cyclesBall struct {
	Name                string
	Center, Color       mgl32.Vec3
	Metallic, Roughness float32
}

// The chart's layout, and how far away the camera is, in metres.
const chartColumns, chartRows, chartSpacing, chartDistance = 5, 3, 2.5, 16

// TestAgainstCycles compares each ball of the chart with a path tracer's, pixel by pixel in linear light.
func TestAgainstCycles(t *testing.T) {
	if *cyclesPanorama == "" {
		t.Skip("Give -cycles FILE to compare with Blender.")
	}
	cell := *cyclesCell
	job := cyclesJob{
		Width: chartColumns * cell, Height: chartRows * cell, Samples: 512, Distance: chartDistance,
		FieldOfView: mgl32.RadToDeg(2 * float32(math.Atan(chartRows*chartSpacing/2.0/chartDistance))),
	}
	chart, err := importer.Read(courtyard.Files(), courtyard.Spheres)
	require.NoError(t, err)
	for i, m := range chart.Materials[:chartColumns*chartRows] {
		center := mgl32.Vec3{float32(i%chartColumns - chartColumns/2), float32(chartRows/2 - i/chartColumns), 0}.Mul(chartSpacing)
		job.Balls = append(job.Balls, cyclesBall{m.Name, center, m.Diffuse.Vec3(), m.Metallic, m.Roughness})
	}
	ours, theirs := renderInCairn(t, job), renderInCycles(t, job)

	for i, ball := range job.Balls {
		var want, got []mgl32.Vec3
		var wantSum, gotSum mgl32.Vec3
		for y := range cell {
			for x := range cell {
				// This leaves out the pixels on the outline, which are partly backdrop.
				if radius := float64(cell) / chartSpacing; math.Hypot(float64(2*x+1-cell), float64(2*y+1-cell))/2 < radius-1 {
					at := (i/chartColumns*cell+y)*job.Width + i%chartColumns*cell + x
					want, got = append(want, theirs[at]), append(got, ours[at])
					wantSum, gotSum = wantSum.Add(theirs[at]), gotSum.Add(ours[at])
				}
			}
		}
		t.Logf("%-8s mean error %4.1f%%, error of the mean %+4.1f%%", ball.Name, 100*meanError(want, got), 100*(total(gotSum)/total(wantSum)-1))
		assert.Less(t, meanError(want, got), float32(*cyclesLimit), ball.Name)
	}
	if *cyclesPicture != "" {
		saveSideBySide(t, job, ours, theirs)
	}
}

// renderInCairn draws a larger picture and shrinks it, since Cycles averages over each pixel.
func renderInCairn(t *testing.T, job cyclesJob) []mgl32.Vec3 {
	const factor = 4
	l := newLab(t, uint32(factor*job.Width), uint32(factor*job.Height))
	l.settings.File = l.Assets.Library.Resolve(*cyclesPanorama)
	l.Spawn(entity.None, geom.Identity(), l.Model(asset.BuiltinPrefix+courtyard.Spheres))
	l.Camera.Position, l.Camera.FieldOfView = mgl32.Vec3{0, 0, job.Distance}, job.FieldOfView
	pixels := make([]mgl32.Vec3, job.Width*job.Height)
	for i, light := range l.Light() {
		at := i/(factor*job.Width)/factor*job.Width + i%(factor*job.Width)/factor
		pixels[at] = pixels[at].Add(light.Mul(1.0 / (factor * factor)))
	}
	return pixels
}

func renderInCycles(t *testing.T, job cyclesJob) []mgl32.Vec3 {
	folder := t.TempDir()
	job.Panorama, job.Output = filepath.Join(folder, "panorama.hdr"), filepath.Join(folder, "pixels")
	data, err := os.ReadFile(*cyclesPanorama)
	if *cyclesPanorama == asset.BuiltinPrefix+courtyard.Studio {
		data, err = fs.ReadFile(courtyard.Files(), courtyard.Studio)
	}
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(job.Panorama, data, 0o600))
	text, err := json.Marshal(job)
	require.NoError(t, err)
	path := filepath.Join(folder, "job.json")
	require.NoError(t, os.WriteFile(path, text, 0o600))

	output, err := exec.CommandContext(t.Context(), "blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", "testdata/cycles.py", "--", path).CombinedOutput()
	require.NoError(t, err, "%s", output)
	data, err = os.ReadFile(job.Output)
	require.NoError(t, err)
	rgba := make([]mgl32.Vec4, job.Width*job.Height)
	_, err = binary.Decode(data, binary.LittleEndian, rgba)
	require.NoError(t, err)
	pixels := make([]mgl32.Vec3, len(rgba))
	for i := range pixels {
		pixels[i] = rgba[i].Vec3()
	}
	return pixels
}

// saveSideBySide encodes both pictures as sRGB, with no tone mapping.
func saveSideBySide(t *testing.T, job cyclesJob, left, right []mgl32.Vec3) {
	const gap = 6 // pixels
	both := image.NewRGBA(image.Rect(0, 0, 2*job.Width+gap, job.Height))
	encode := func(light float32) uint8 { return uint8(255*picture.ToSRGB(mgl32.Clamp(light, 0, 1)) + 0.5) }
	for half, pixels := range [][]mgl32.Vec3{left, right} {
		for i, light := range pixels {
			both.SetRGBA(half*(job.Width+gap)+i%job.Width, i/job.Width, color.RGBA{encode(light[0]), encode(light[1]), encode(light[2]), 255})
		}
	}
	file, err := os.Create(*cyclesPicture)
	require.NoError(t, err)
	require.NoError(t, jpeg.Encode(file, both, &jpeg.Options{Quality: 92}))
	require.NoError(t, file.Close())
}
