package sound

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/base/wav"
)

// encoders are shell commands that turn in.wav into a file named out.
var encoders = map[string]string{
	"WAV 8":        "sox in.wav -b 8 -t wav out",
	"WAV 16":       "cp in.wav out",
	"WAV 24":       "sox in.wav -b 24 -t wav out",
	"WAV 32":       "sox in.wav -b 32 -t wav out",
	"WAV float":    "sox in.wav -e float -b 32 -t wav out",
	"WAV double":   "sox in.wav -e float -b 64 -t wav out",
	"WAV mu-law":   "sox in.wav -e mu-law -t wav out",
	"WAV RIFX":     "sox in.wav -B -t wavpcm out",
	"ADPCM":        "sox in.wav -e ms-adpcm -t wav out",
	"WAV piped":    "sox in.wav -t wav - trim 0 -0.01 | cat >out",
	"FLAC 16":      "sox in.wav -t flac out",
	"FLAC 24":      "sox in.wav -b 24 -t flac out",
	"FLAC piped":   "sox in.wav -t flac - trim 0 -0.01 | cat >out",
	"Vorbis":       "oggenc -Q in.wav -o out",
	"Opus":         "opusenc --quiet in.wav out",
	"MP3":          "lame --quiet in.wav out",
	"MP3 VBR":      "lame --quiet -V 4 --add-id3v2 --tt Title in.wav out",
	"MP3 VBR bare": "lame --quiet -V 4 -t in.wav out",
}

// shell runs a script in a folder, and returns the file named out.
func shell(t *testing.T, dir, script string) []byte {
	for _, program := range []string{"sh", "sox", "oggenc", "opusenc", "lame"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env = dir, append(os.Environ(), "SOX_OPTS=-R")
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s: %s", script, output)
	data, err := os.ReadFile(filepath.Join(dir, "out"))
	require.NoError(t, err)
	return data
}

// hertzOf is the tone in a channel of the files that synth makes.
func hertzOf(channel int) float64 { return float64(70 + 330*channel) }

// synth returns a script that writes in.wav, with a tone of 0.2 in each channel.
func synth(rate, channels int, seconds float64) string {
	script := fmt.Sprintf("sox -r %d -c %d -n -b 16 in.wav synth %g", rate, channels, seconds)
	for channel := range channels {
		script += fmt.Sprint(" sine ", hertzOf((channel+5)%8)) // The fourth, for low frequencies, is the lowest.
	}
	return script + " vol 0.2; "
}

// decode returns the samples of a file, and the warnings that it gave.
func decode(t *testing.T, data []byte) (samples [][2]float32, warnings string) {
	t.Helper()
	clip, err := Decode("a", data)
	require.NoError(t, err)
	return clip.samples, strings.Join(clip.Warnings(), "\n")
}

// decibels returns the ratio of signal to error, away from the ends.
func decibels(want, got [][2]float32) float64 {
	var signal, noise float64
	for i := Rate / 10; i < min(len(want), len(got))-Rate/10; i++ {
		for ear, sample := range want[i] {
			signal += math.Pow(float64(sample), 2)
			noise += math.Pow(float64(sample-got[i][ear]), 2)
		}
	}
	return 10 * math.Log10(signal/noise)
}

// remixes are the downmixes of WAV's channels, as sox's remix effect takes them.
var remixes = map[int]string{
	1: "1 1", 2: "1 2", 3: "1,3v.7071 2,3v.7071", 4: "1,3v.7071 2,4v.7071", 5: "1,3v.7071,4v.7071 2,3v.7071,5v.7071",
	6: "1,3v.7071,5v.7071 2,3v.7071,6v.7071", 7: "1,3v.7071,5v.5,6v.7071 2,3v.7071,5v.5,7v.7071",
	8: "1,3v.7071,5v.7071,7v.7071 2,3v.7071,6v.7071,8v.7071",
}

// fromVorbisOrder puts channels in WAV's order, which sox does not do by itself.
var fromVorbisOrder = map[int]string{
	3: "remix 1 3 2", 5: "remix 1 3 2 4 5", 6: "remix 1 3 2 6 4 5", 7: "remix 1 3 2 7 6 4 5", 8: "remix 1 3 2 8 6 7 4 5",
}

func assertSame(t *testing.T, want, got [][2]float32, leastDecibels float64) {
	t.Helper()
	assert.InDelta(t, len(want), len(got), 6)
	assert.Greater(t, decibels(want, got), leastDecibels)
}

func TestFilesSoundAsSoxPlaysThem(t *testing.T) {
	combinations := [][2]int{{11025, 1}, {22050, 1}, {44100, 2}, {48000, 6}}
	if os.Getenv("CAIRN_FULL") == "1" {
		combinations = [][2]int{{48000, 3}, {48000, 4}, {48000, 5}, {48000, 7}, {44100, 8}, {44101, 1}}
		for _, rate := range []int{8000, 11025, 16000, 22050, 24000, 32000, 44100, 48000, 96000} {
			combinations = append(combinations, [2]int{rate, 1}, [2]int{rate, 2}, [2]int{rate, 6})
		}
	}
	for name, encode := range encoders {
		for _, combination := range combinations {
			rate, channels := combination[0], combination[1]
			format := strings.Fields(name)[0]
			if channels > 2 && (format == "MP3" || format == "ADPCM") {
				continue
			}
			t.Run(fmt.Sprint(name, " ", rate, " ", channels), func(t *testing.T) {
				dir := t.TempDir()
				got, warnings := decode(t, shell(t, dir, synth(rate, channels, 0.5)+encode))
				assert.Empty(t, warnings)
				play := func(effects string) [][2]float32 {
					source := map[string]string{
						"WAV": "sox -t wav out", "ADPCM": "sox -t wav out", "FLAC": "sox -t flac out", "MP3": "sox -t mp3 out", "Vorbis": "sox -t ogg out",
						"Opus": "opusdec --quiet --float --rate 48000 out back.wav; sox back.wav",
					}[format]
					shell(t, dir, source+" -t f32 -L raw "+effects+" remix -m "+remixes[channels]+" rate 48000")
					raw, err := os.ReadFile(filepath.Join(dir, "raw"))
					require.NoError(t, err)
					samples := make([][2]float32, len(raw)/8)
					_, err = binary.Decode(raw, binary.LittleEndian, samples)
					require.NoError(t, err)
					return samples
				}
				switch format {
				case "MP3": // sox keeps the encoder's delay of 1,105 samples, and may play the LAME header as a frame.
					assert.InDelta(t, 0.6, float64(len(got))/Rate, 0.15)
					assert.True(t, slices.ContainsFunc([]int{0, 1105, 1105 + 576, 1105 + 1152}, func(delay int) bool {
						return decibels(play(fmt.Sprintf("pad 0 1s trim %ds", delay)), got) > 60 // As the first effect, trim seeks inexactly.
					}))
				case "Vorbis":
					assertSame(t, play(fromVorbisOrder[channels]), got, 60)
				case "ADPCM": // Its decoders round differently.
					assertSame(t, play(""), got, 30)
				default:
					assertSame(t, play(""), got, 40)
				}
			})
		}
	}
}

func TestResamplingAddsNoTones(t *testing.T) {
	for _, test := range []struct{ rate, hertz, level, alias float64 }{
		{44100, 16000, 0.5, 19900}, {8000, 3000, 0.5, 5000}, {22050, 8000, 0.5, 14050}, {96000, 30000, 0, 18000},
	} {
		in := make([][2]float32, int(test.rate))
		for i := range in {
			in[i][0] = float32(math.Sin(2*math.Pi*test.hertz*float64(i)/test.rate) / 2)
		}
		mix := middle(appendResampled(nil, in, int(test.rate)))
		assert.InDelta(t, test.level, amplitude(mix, 0, test.hertz), 1e-3, test)
		assert.Less(t, amplitude(mix, 0, test.alias), 1e-4, test)
	}
}

// middle returns the second tenth of a second.
func middle(samples [][2]float32) [][2]float64 {
	var m Mixer
	m.Play(&Clip{samples: samples[Rate/10:]}, PlayOptions{Levels: full})
	return take(&m, 0.1)
}

func TestAChannelMaskIsHeeded(t *testing.T) {
	dir := t.TempDir()
	file := shell(t, dir, synth(Rate, 3, 0.3)+"cp in.wav out")
	file[40] = 1<<left | 1<<right | 1<<backLeft
	flac := shell(t, dir, "sox in.wav --comment WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x0013 -t flac out")
	for _, data := range [][]byte{file, flac} {
		samples, _ := decode(t, data)
		mix := middle(samples)
		assert.InDeltaSlice(t, []float64{0.2 * halfPower, 0}, []float64{amplitude(mix, 0, hertzOf(7)), amplitude(mix, 1, hertzOf(7))}, 1e-3)
	}
}

func TestALoudDownmixDoesNotClip(t *testing.T) {
	samples, _ := decode(t, wav.File(bytes.Repeat(wav.AppendSample(nil, 0.9), 6), 6, Rate))
	assert.Equal(t, [][2]float32{{1, 1}}, samples)
}

func TestAWAVOfUnknownLengthPlaysToItsEnd(t *testing.T) {
	for _, size := range []uint32{0, math.MaxInt32, math.MaxUint32} {
		data := tones(Rate)
		binary.LittleEndian.PutUint32(data[4:], size)
		binary.LittleEndian.PutUint32(data[40:], size)
		samples, warnings := decode(t, data)
		assert.Len(t, samples, Rate*3/10)
		assert.Empty(t, warnings)
	}
}

func TestAFileThatIsCutShortSaysSo(t *testing.T) {
	dir := t.TempDir()
	for name, encode := range encoders {
		if name == "WAV piped" { // Nothing in it tells how long it was.
			continue
		}
		data := shell(t, dir, synth(44100, 2, 4)+encode)
		for _, size := range []int{len(data) * 2 / 3, len(data) - 200} {
			_, warnings := decode(t, data[:size])
			assert.Contains(t, warnings, "a: the file is cut short or damaged, and only", "%s, %d of %d bytes", name, size, len(data))
		}
		if !bytes.HasPrefix(data, []byte("RIF")) {
			clear(data[len(data)/2:][:1500])
			_, warnings := decode(t, data)
			assert.Contains(t, warnings, "damaged", "%s with a hole", name)
		}
	}
}

func TestJoinedAndTaggedFilesPlayWhole(t *testing.T) {
	dir := t.TempDir()
	before, after := []byte("ID3\x03\x00\x00\x00\x00\x00\x02\x00\x00"), append([]byte("TAG"), make([]byte, 125)...)
	for _, name := range []string{"Vorbis", "Opus", "MP3", "MP3 VBR", "MP3 VBR bare", "FLAC 16"} {
		first, second := shell(t, dir, synth(44100, 2, 1)+encoders[name]), shell(t, dir, synth(32000, 1, 1)+encoders[name])
		files := map[float64][]byte{1: slices.Concat(before, first, after), 2: slices.Concat(first, first), 3: slices.Concat(first, second, first)}
		for seconds, data := range files {
			if name != "FLAC 16" || seconds == 1 {
				samples, warnings := decode(t, data)
				assert.InEpsilon(t, seconds, float64(len(samples))/Rate, 0.1, name)
				assert.Empty(t, warnings, "%s, %g s", name, seconds)
			}
		}
	}
}
