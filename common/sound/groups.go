package sound

import "cmp"

// The volume groups that have a meaning. Any other name is a group too.
const (
	Master  = "master"  // multiplies the volume of every other group
	Effects = "effects" // has each voice that names no group
	Music   = "music"   // has the tracks
)

const loudestGroup = 4

// group is what the voices of one volume group share.
type group struct{ volume float32 }

// SetVolume takes a group to a volume from 0 to 4, within a few milliseconds. Every group starts at 1.
func (m *Mixer) SetVolume(name string, volume float32) {
	if !(volume > 0) { // This catches NaN too.
		volume = 0
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.group(name).volume = min(volume, loudestGroup)
}

// group returns the group of a name, which it makes on first use. The mutex must be held.
func (m *Mixer) group(name string) *group {
	if m.groups == nil {
		m.groups = map[string]*group{Master: {1}}
	}
	name = cmp.Or(name, Effects)
	if m.groups[name] == nil {
		m.groups[name] = &group{1}
	}
	return m.groups[name]
}

// gain returns what a group's sounds are multiplied by. The mutex must be held.
func (m *Mixer) gain(g *group) float32 {
	master := m.groups[Master]
	if g == master {
		return master.volume
	}
	return master.volume * g.volume
}
