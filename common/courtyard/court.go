package courtyard

// Sizes of the models that the layout depends on, in metres.
const (
	daisHeight   = 0.54
	cairnHeight  = 2.95 // without the capstone
	columnHeight = 4.4
	bayLength    = 3.2 // from one column to the next, which a lintel spans
	wallLength   = 4
	flameHeight  = 1.42
	crateSize    = 0.9
	courtEdge    = 10 // from the origin to each wall
)

func (l *layout) addCenterpiece() {
	l.add("Paving", "paving.obj", Scenery, spot{})
	l.add("Dais", "dais.obj", Scenery, spot{})
	l.add("Cairn", "cairn.obj", Cairn, spot{y: daisHeight})
	l.add("Capstone", "capstone.obj", Capstone, spot{y: daisHeight + cairnHeight})
}

// addColonnades lines the west and east sides. The west one is in ruins towards
// the south, which lets the sun through to the cairn.
func (l *layout) addColonnades() {
	const firstZ = -8
	for _, row := range []struct {
		x       float32
		columns string // I is a column and i a stump, from north to south
		lintels string // = spans the bay after that column
	}{
		{x: -7.6, columns: "IIIIiI", lintels: "===   "},
		{x: 7.6, columns: "IIIiIi", lintels: "==    "},
	} {
		for i, kind := range row.columns {
			z := firstZ + bayLength*float32(i)
			model := "column.obj"
			if kind == 'i' {
				model = "broken_column.obj"
			}
			l.addCopy(model, Scenery, spot{row.x, 0, z, 90 * float32(i)}).fade(len(l.placements), 0.12)
			if row.lintels[i] == '=' {
				l.addCopy("lintel.obj", Scenery, spot{row.x, columnHeight, z + bayLength/2, 90 + 180*float32(i)}).fade(i, 0.12)
			}
		}
	}
	l.addCopy("broken_column.obj", Scenery, spot{-7.6 + bayLength, 0, firstZ, 0})
	l.add("Fallen lintel", "lintel.obj", Scenery, spot{-6.2, -0.1, 5.6, 62}).lean(3)
}

// addWalls encloses the court: low towards the sun, and high and red opposite
// it, where the light falls.
func (l *layout) addWalls() {
	l.add("Gateway", "gateway.obj", Scenery, spot{z: -courtEdge})
	for i := range 5 {
		along := wallLength * float32(i-2)
		l.addCopy("low_wall.obj", Scenery, spot{-courtEdge, 0, along, 90})
		l.addCopy("red_wall.obj", Scenery, spot{courtEdge, 0, along, -90}).fade(i, 0.1)
		if i != 2 { // the way in
			l.addCopy("low_wall.obj", Scenery, spot{along, 0, courtEdge, 180})
		}
	}
	const squeeze = 0.9 // fits two lengths between the gateway and a corner
	for i := range 2 {
		x := courtEdge - squeeze*wallLength*(0.5+float32(i))
		l.addCopy("low_wall.obj", Scenery, spot{-x, 0, -courtEdge, 0}).scale(squeeze, 1, 1)
		l.addCopy("red_wall.obj", Scenery, spot{x, 0, -courtEdge, 0}).scale(squeeze, 1, 1)
	}
}

func (l *layout) addLanterns() {
	for _, at := range []spot{
		{-3.1, 0, 2.6, 20}, {3.8, 0, -1.4, -25}, // beside the dais
		{-2.2, 0, -8.6, 0}, {2.2, 0, -8.6, 0}, // before the gateway
		{-6.4, 0, -3.2, 0}, {-6.4, 0, 3.6, 0}, // along the colonnades
		{8.7, 0, -6.6, 0}, {8.7, 0, 3.2, 0},
	} {
		l.addCopy("lantern.obj", Lantern, at)
	}
}

func (l *layout) addStores() {
	for i, crate := range []struct {
		at   spot
		size float32
	}{
		{spot{6.05, 0, 0.2, 28}, 1}, {spot{6.1, crateSize, 0.15, 52}, 0.55}, {spot{5.45, 0, 1.15, 4}, 0.55},
		{spot{4.9, 0, -8.9, 4}, 1.1}, {spot{6.05, 0, -8.75, -9}, 1}, {spot{5, 1.1 * crateSize, -8.9, 22}, 0.85},
		{spot{-6.1, 0, -6.2, 30}, 1},
	} {
		l.addCopy("crate.obj", Scenery, crate.at).scale(crate.size, crate.size, crate.size).fade(i, 0.25)
	}
	for i, at := range []spot{{5.4, 0, -0.75, 0}, {5.3, 0, -7.7, 70}, {-5.7, 0, -5.1, 140}} {
		l.addCopy("barrel.obj", Scenery, at).fade(i, 0.25)
	}
}

// addIvy hangs each curtain from the top edge of something, facing its turn.
func (l *layout) addIvy() {
	for i, ivy := range []struct {
		at            spot
		width, length float32
	}{
		{spot{-7.1, 5.15, -0.3, 90}, 1.2, 1.15}, {spot{-7.1, 5.15, -6.9, 90}, 0.9, 0.7}, // lintels
		{spot{7.1, 5.15, -3.6, -90}, 1.1, 0.9},
		{spot{4.3, 3.1, -9.63, 0}, 1, 1}, {spot{9.63, 3.1, -4.4, -90}, 1.2, 1.1}, // red walls
		{spot{9.63, 3.1, 4.4, -90}, 1, 1},
	} {
		l.addCopy("ivy.obj", Scenery, ivy.at).scale(ivy.width, ivy.length, 1).fade(i, 0.2)
	}
}

func (l *layout) addShrubs() {
	for i, shrub := range []struct{ x, z, size float32 }{
		{-8.9, -6.3, 1.1}, {-8.9, -0.2, 0.9}, {-6, -9, 0.9}, {3.6, -9.2, 0.7},
		{8.9, -9, 1.1}, {9.1, -0.6, 0.9}, {-8.7, 8.8, 1.1}, {8.9, 8.8, 1},
	} {
		at := spot{shrub.x, 0, shrub.z, 360 * scatter(i)}
		l.addCopy("shrub.obj", Scenery, at).scale(shrub.size, shrub.size, shrub.size).fade(i, 0.3)
	}
}
