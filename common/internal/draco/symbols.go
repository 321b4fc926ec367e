package draco

// symbols reads count entropy-coded numbers, which go in points of so many components.
func (r *reader) symbols(count, components int) []uint32 {
	const tagged, raw, tagBits = 0, 1, 5
	out := make([]uint32, count)
	scheme := r.number(1)
	if scheme == raw {
		coder := r.ans(r.number(1))
		for i := 0; i < count && r.err == nil; i++ {
			out[i] = coder.next()
		}
		return out
	}

	// Only the width of each point's numbers is entropy coded. Their bits follow, lowest first.
	r.expect(scheme == tagged)
	coder, bit := r.ans(tagBits), 0
	for i := 0; i < count && r.err == nil; i += components {
		width := int(coder.next())
		if !r.expect(width <= 32 && bit+width*components <= 8*len(r.rest)) {
			break
		}
		for c := range components {
			for b := range width {
				out[i+c] |= uint32(r.rest[bit/8]>>(bit%8)&1) << b
				bit++
			}
		}
	}
	r.take((bit + 7) / 8)
	return out
}

// ans decodes range asymmetric numeral systems (Duda, 2013). Each symbol owns a
// run of slots as long as it is frequent, and the state's remainder picks a slot.
type ans struct {
	slots []uint32 // the symbol that owns each
	runs  []run    // of each symbol
	data  []byte   // read from the end
	state int
}

type run struct{ start, length int }

// minState is the least state, as a multiple of the number of slots.
const minState = 4

// ans reads the frequencies of symbols that have about symbolBits, and then their coded bytes.
func (r *reader) ans(symbolBits int) ans {
	const unusedSymbols, maxSymbols = 3, 1 << 20
	var a ans
	slots := 1 << min(max(3*symbolBits/2, 12), 20)
	symbols := r.varint()
	for r.expect(symbols <= maxSymbols) && len(a.runs) < symbols {
		// The low two bits count the further bytes of a frequency, or mark a row of symbols without any.
		first := r.number(1)
		if first&3 == unusedSymbols {
			a.runs = append(a.runs, make([]run, first>>2+1)...)
			continue
		}
		owned := run{start: len(a.slots), length: first>>2 | r.number(first&3)<<6}
		if r.expect(owned.start+owned.length <= slots) {
			for range owned.length {
				a.slots = append(a.slots, uint32(len(a.runs)))
			}
		}
		a.runs = append(a.runs, owned)
	}

	// The first state ends the data. Its top two bits say how many bytes it has.
	data := r.take(r.varint())
	if !r.expect(len(a.slots) == slots && len(data) > 0 && int(data[len(data)-1]>>6) < len(data)) {
		return a
	}
	size := int(data[len(data)-1]>>6) + 1
	a.data = data[:len(data)-size]
	a.state = littleEndian(data[len(a.data):])&(1<<(8*size-2)-1) + minState*slots
	return a
}

func (a *ans) next() uint32 {
	for a.state < minState*len(a.slots) && len(a.data) > 0 {
		last := len(a.data) - 1
		a.state, a.data = a.state<<8|int(a.data[last]), a.data[:last]
	}
	slot := a.state % len(a.slots)
	owned := a.runs[a.slots[slot]]
	a.state = a.state/len(a.slots)*owned.length + slot - owned.start
	return a.slots[slot]
}
