package gpu

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/cairn/cairn/common/vk"
	"github.com/cairn/cairn/internal/base/disk"
)

const (
	maxCacheBytes    = 64 << 20 // A driver drops nothing from its cache, so one that outgrows this starts afresh.
	cacheHeaderBytes = 32       // Vulkan's own header is all that an empty cache holds.
)

// pipelineCache keeps what the driver has compiled from one run to the next. It only
// saves time, so none of its failures is an error.
type pipelineCache struct {
	handle vk.PipelineCache // Vulkan takes 0 as no cache.
	file   cacheFile
}

func openPipelineCache(device vk.Device, properties *vk.PhysicalDeviceProperties) pipelineCache {
	c := pipelineCache{file: cacheFileOf(properties)}
	c.handle, _ = vk.CreatePipelineCache(device, &vk.PipelineCacheCreateInfo{InitialData: c.file.load()})
	return c
}

func (c *pipelineCache) close(device vk.Device) {
	if c.handle == 0 {
		return
	}
	if data, err := vk.GetPipelineCacheData(device, c.handle); err == nil {
		c.file.save(data)
	}
	vk.DestroyPipelineCache(device, c.handle)
}

// cacheFile holds a checksum and then the driver's data. Some drivers crash on data that is damaged or
// not their own, so the checksum covers the driver's identity too. A new driver overwrites the old one's file.
type cacheFile struct {
	path   string // It is empty if the user has no cache folder.
	driver uint32 // a checksum of the driver's identity
	loaded []byte // the checksum of the data that load returned
}

func cacheFileOf(p *vk.PhysicalDeviceProperties) cacheFile {
	name := fmt.Sprintf("%04x-%04x.bin", p.VendorID, p.DeviceID)
	f := cacheFile{driver: crc32.ChecksumIEEE(fmt.Append(nil, name, p.DriverVersion, p.PipelineCacheUUID))}
	if dir, err := disk.CacheDir("pipelines"); err == nil {
		f.path = filepath.Join(dir, name)
	}
	return f
}

func (f *cacheFile) checksum(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.Update(f.driver, crc32.IEEETable, data))
}

// load returns the data that this driver saved, or nil.
func (f *cacheFile) load() []byte {
	if info, err := os.Stat(f.path); err != nil || !info.Mode().IsRegular() || info.Size() > crc32.Size+maxCacheBytes {
		return nil
	}
	file, err := os.ReadFile(f.path)
	if err != nil || len(file) < crc32.Size || !bytes.HasPrefix(file, f.checksum(file[crc32.Size:])) {
		return nil
	}
	f.loaded = bytes.Clone(file[:crc32.Size])
	return file[crc32.Size:]
}

// save writes nothing if the driver has nothing new.
func (f *cacheFile) save(data []byte) {
	checksum := f.checksum(data)
	switch {
	case f.path == "", len(data) <= cacheHeaderBytes, bytes.Equal(checksum, f.loaded):
	case len(data) > maxCacheBytes:
		_ = os.Remove(f.path)
	case os.MkdirAll(filepath.Dir(f.path), 0o750) == nil:
		_ = disk.Write(f.path, append(checksum, data...))
	}
}
