package procedural

// The measures of a city block, in metres. Package stress places props by them.
const (
	blockHalf    = 10
	streetMiddle = 15 // from the middle of the block
	wallHalf     = 6
	kerbHeight   = 0.12
	shopHeight   = 3.6 // the ground floor, with the band above it
	parapet      = 0.8
)

// facade is the design of a building's walls.
type facade struct {
	height       float64 // metres
	floors, bays int     // above the shops; along a side
	// The share of a bay's width and of a floor's height that is glass.
	glassWidth, glassHeight float64
	wall, trim              rgb
}

var (
	townhouse = facade{12, 3, 4, 0.42, 0.58, hex(0xd08a68), cream}
	tenement  = facade{20, 5, 5, 0.5, 0.56, hex(0xe8d4b0), hex(0xa89078)}
	offices   = facade{32, 8, 4, 0.78, 0.55, hex(0xd4d8dc), hex(0x788088)}
	tower     = facade{50, 14, 6, 0.8, 0.72, hex(0x98a4b0), hex(0x586068)}
)

// building is a whole block in one material: walls, pavement and road markings.
// A city then needs no other object to show its streets, however large it is.
func (f facade) building() mesh {
	eaves := f.height - parapet
	stonework := join(
		squareLathe(vec2{wallHalf, kerbHeight}, vec2{wallHalf, eaves}).dress(limestone, f.wall),
		squareLathe(vec2{wallHalf, shopHeight - 0.4}, vec2{wallHalf + 0.25, shopHeight - 0.3}, vec2{wallHalf + 0.25, shopHeight}, vec2{wallHalf, shopHeight}).
			dress(limestone, f.trim),
		squareLathe(vec2{wallHalf, eaves}, vec2{wallHalf + 0.35, eaves + 0.3}, vec2{wallHalf + 0.35, f.height}, vec2{0, f.height}).
			dress(limestone, f.trim),
		squareLathe(vec2{blockHalf, 0}, vec2{blockHalf, kerbHeight}, vec2{blockHalf - 0.3, kerbHeight}).dress(limestone, gray(0.8)),
		squareLathe(vec2{blockHalf - 0.3, kerbHeight}, vec2{wallHalf, kerbHeight}).dress(limestone, hex(0x989aa0)),
	).smooth(flat).project(2 * limestoneRepeat)
	var details mesh
	for side := range 4 {
		details = join(details, join(f.windows(side), shopFront(), markings(side)).turn(90*float64(side)))
	}
	return join(stonework, details.smooth(flat))
}

// inlay is an upright rectangle that faces +Z, a little in front of the wall.
func inlay(left, right, bottom, top, proud float64, color rgb) mesh {
	return grid(1, 1, func(i, j int) vec3 {
		return vec3{lerp(left, right, float64(i)), lerp(bottom, top, float64(j)), wallHalf + proud}
	}).tile(0, 0).dress(limestone, color)
}

// glazing is an inlay that is paler towards the top, as if the sky showed in it.
func glazing(left, right, bottom, top float64, seed int) mesh {
	return inlay(left, right, bottom, top, 0.02, hex(0x1c2a40)).
		stain(hex(0x6894d0), func(c corner) float64 { return (0.25 + 0.6*random(seed)) * ramp(bottom, top, c.position.Y()) })
}

// windows glazes one side. Where a pane for each window would be too many
// triangles, a floor is one ribbon of glass, and piers in front divide it.
func (f facade) windows(side int) mesh {
	const mostPanes = 32
	bay, storey := 2.0*wallHalf/float64(f.bays), (f.height-parapet-shopHeight)/float64(f.floors)
	pier, ribbons := bay*(1-f.glassWidth)/2, f.floors*f.bays > mostPanes
	panes := f.bays
	if ribbons {
		panes = 1
	}
	var m mesh
	for floor := range f.floors {
		sill := shopHeight + storey*(float64(floor)+0.6*(1-f.glassHeight))
		for i := range panes {
			left, right := lerp(-wallHalf, wallHalf, float64(i)/float64(panes)), lerp(-wallHalf, wallHalf, float64(i+1)/float64(panes))
			m = join(m, glazing(left+pier, right-pier, sill, sill+storey*f.glassHeight, 1000*side+10*floor+i))
		}
	}
	for i := 1; ribbons && i < f.bays; i++ {
		x := -wallHalf + bay*float64(i)
		m = join(m, inlay(x-pier, x+pier, shopHeight, f.height-parapet, 0.05, f.wall))
	}
	return m
}

// shopFront is a door between two wide windows.
func shopFront() mesh {
	const lintel = 2.8
	return join(
		glazing(-5.2, -1.6, 0.8, lintel, 1), glazing(1.6, 5.2, 0.8, lintel, 2),
		inlay(-0.8, 0.8, kerbHeight, lintel, 0.02, hex(0x4a3428)),
	)
}

// markings paints the street beyond one side: this block's half of a crossing at
// one end and, on two of the sides, the dashes down the middle.
func markings(side int) mesh {
	const lift = 0.015 // metres above the road
	stripe := func(x, z, length, width float64) mesh {
		return grid(1, 1, func(i, j int) vec3 {
			return vec3{x + length*(float64(i)-0.5), lift, z - width*(float64(j)-0.5)}
		}).tile(0, 0).dress(limestone, gray(0.9))
	}
	end := 8.5 // opposite sides must agree, to make a whole crossing
	if side >= 2 {
		end = -end
	}
	var m mesh
	for i := range 5 {
		m = join(m, stripe(end, blockHalf+0.5+float64(i), 2.4, 0.5))
	}
	for i := 0; side < 2 && i < 4; i++ {
		m = join(m, stripe(4.5-4*float64(i), streetMiddle, 2, 0.14))
	}
	return m
}
