package gpu

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/vk"
)

func TestACacheFileIsReadOnlyWholeAndByItsOwnDriver(t *testing.T) {
	t.Setenv("CAIRN_CACHE", t.TempDir())
	driver := vk.PhysicalDeviceProperties{VendorID: 0x10de, DeviceID: 7, DriverVersion: 1}
	load := func(p vk.PhysicalDeviceProperties) []byte { return new(cacheFileOf(&p)).load() }
	file, data := cacheFileOf(&driver), bytes.Repeat([]byte("compiled"), 8)
	assert.Nil(t, load(driver))
	file.save(data)
	require.Equal(t, data, load(driver))

	newer, rebuilt, other := driver, driver, driver
	newer.DriverVersion, rebuilt.PipelineCacheUUID[15], other.DeviceID = 2, 1, 8
	assert.Equal(t, [][]byte{nil, nil, nil}, [][]byte{load(newer), load(rebuilt), load(other)})

	whole, err := os.ReadFile(file.path)
	require.NoError(t, err)
	for i := range whole {
		flipped := bytes.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			require.NoError(t, os.WriteFile(file.path, damaged, 0o600))
			require.Nil(t, load(driver), "byte %d", i)
		}
	}

	file.save(make([]byte, maxCacheBytes+1))
	assert.NoFileExists(t, file.path, "A cache that is too large starts afresh.")
}

func TestADeviceTakesItsOwnCacheAndNeedsNone(t *testing.T) {
	run := func(use func(*Device)) {
		d, err := Open(Config{Validate: true, Log: t.Output()})
		require.NoError(t, err)
		require.NotZero(t, d.cache.handle)
		use(d)
		require.NoError(t, d.Close())
	}
	folder := t.TempDir()
	t.Setenv("CAIRN_CACHE", folder)
	run(func(d *Device) {
		data, err := vk.GetPipelineCacheData(d.Handle, d.cache.handle)
		require.NoError(t, err)
		assert.Equal(t, d.adapter.properties.PipelineCacheUUID[:], data[16:cacheHeaderBytes], "The specification puts the UUID here.")
		// The software driver caches nothing, so its file is written here.
		require.NoError(t, os.Mkdir(filepath.Dir(d.cache.file.path), 0o700))
		require.NoError(t, os.WriteFile(d.cache.file.path, append(d.cache.file.checksum(data), data...), 0o600))
	})
	run(func(d *Device) { assert.NotNil(t, d.cache.file.loaded) })

	notAFolder := filepath.Join(folder, "file")
	require.NoError(t, os.WriteFile(notAFolder, nil, 0o600))
	t.Setenv("CAIRN_CACHE", notAFolder)
	run(func(d *Device) {
		assert.Nil(t, d.cache.file.loaded)
		d.cache.file.save(make([]byte, 100))
	})
}
