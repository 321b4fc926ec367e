package procedural

import (
	"fmt"
	"math"
)

// The atrium's sizes, in metres. An open nave of 3 by 9 bays has an aisle all round it, on two storeys.
const (
	atriumBay    = 2.4
	aisleDepth   = 3.6
	arcadeDepth  = 0.44
	lowerSpring  = 3.0 // The lower arches start at this height.
	galleryFloor = 4.8
	upperSpring  = 7.3
	atticFloor   = 9.1
	atriumEaves  = 11.6
)

// buildAtrium makes an interior that is shaped like the well-known Sponza model. Its meshes are large, and are
// stored where they stand, so there is nothing to instance and little to cull.
func buildAtrium(s *scene) {
	materials := map[string]sceneMaterial{}
	for _, from := range atriumSurfaces() {
		materials[from.name] = s.addMaterial(from)
	}
	put := func(material string, m mesh) {
		s.place(s.addMesh(fmt.Sprint("part", len(s.meshes)), m, materials[material]), vec3{}, 0)
	}
	s.addSun(-32, 58, 1.9, 0.11)
	s.setCamera(vec3{0, 1.7, 10}, 12) // Four seconds at 4 m/s end 5 m from the far arcade.
	put("floor", slab(3*atriumBay+2*aisleDepth, 9*atriumBay+2*aisleDepth, -0.3, 0).project(pavingRepeat))
	for quarter := range 4 {
		w := wing{quarter: quarter, bays: 3 + quarter%2*6, put: put}
		w.buildArcades()
		w.buildShell()
		w.furnish()
	}
}

// wing is one side of the atrium. It is modelled with its arcade along X at z = 0 and the nave towards +Z, and then turned into place.
type wing struct {
	quarter, bays int
	put           func(material string, m mesh)
}

func (w wing) length() float64 { return float64(w.bays) * atriumBay }

// middle returns the x of a bay's middle.
func (w wing) middle(bay int) float64 { return (float64(bay)+0.5)*atriumBay - w.length()/2 }

// add makes one mesh of the scene.
func (w wing) add(material string, m mesh) {
	w.put(material, m.move(0, 0, -float64(12-w.bays)*atriumBay/2).turn(90*float64(w.quarter)))
}

// row joins a piece for each bay. Each piece gets a seed of its own.
func (w wing) row(piece func(seed int) mesh) (m mesh) {
	for bay := range w.bays {
		m = append(m, piece(1000*w.quarter+20*bay).move(w.middle(bay), 0, 0)...)
	}
	return m
}

func (w wing) buildArcades() {
	const left = -atriumBay / 2 // A bay has the column on its left, so the four wings share out the corners.
	w.add("shafts", w.row(func(seed int) mesh { return flutedShaft(0.25, 0.3, lowerSpring-0.55, seed).move(left, 0, 0) }))
	w.add("carving", w.row(func(int) mesh { return baseAndCapital(lowerSpring).move(left, 0, 0) }))
	w.add("gallery columns", w.row(func(int) mesh {
		return column().scale((upperSpring-galleryFloor)/columnHeight).move(left, galleryFloor, 0)
	}))
	w.add("balusters", w.row(func(int) mesh { return balustrade().move(0, galleryFloor, 0) }))
	w.add("arches", w.row(func(seed int) mesh {
		at := func(spring float64) mesh { return arch(seed).move(0, -archSpring, 0).scale(0.48).move(0, spring, 0) }
		return join(at(lowerSpring), at(upperSpring))
	}))
	for _, storey := range []struct {
		wall        string
		spring, top float64
	}{{"ashlar", lowerSpring, galleryFloor}, {"stucco", upperSpring, atticFloor}} {
		w.add(storey.wall, w.row(func(int) mesh { return spandrel(storey.spring, storey.top-0.2) }).project(masonryRepeat))
		w.add("vaults", w.row(func(int) mesh { return groinVault(storey.spring) }).project(limestoneRepeat))
	}
	w.add("cornices", w.row(func(int) (m mesh) {
		for _, top := range []float64{galleryFloor, atticFloor, atriumEaves} {
			m = join(m, lintel().warp(func(p vec3) vec3 { return vec3{p[0] * atriumBay / bayLength, top - 0.44 + 0.6*p[1], 0.8 * p[2]} }))
		}
		return m
	}))
}

func (w wing) buildShell() {
	// A deck covers the aisle and the corner on its right, and juts out over the nave.
	deck := func(top, jut float64) mesh {
		return slab(w.length()+aisleDepth-jut, aisleDepth+jut, top-0.2, top).move((aisleDepth+jut)/2, 0, (jut-aisleDepth)/2)
	}
	door := func(y float64) mesh { return slab(1.3, 0.16, y, y+2.4).move(0, 0, -aisleDepth) }
	w.add("boards", join(deck(galleryFloor, 0), deck(atticFloor, 0), door(0), door(galleryFloor)).project(1.3))
	w.add("roof", deck(atriumEaves+0.2, 0.6).project(2))
	w.add("rubble", slab(w.length()+2*aisleDepth, 0.4, 0, atriumEaves).move(0, 0, -aisleDepth-0.2).project(masonryRepeat))
	w.add("brick", slab(w.length(), arcadeDepth, atticFloor, atriumEaves).project(2))
	w.add("shutters", w.row(func(int) mesh {
		shutter := func(x float64) mesh {
			return slab(0.44, 0.08, atticFloor+0.5, atticFloor+1.7).move(x, 0, arcadeDepth/2)
		}
		return join(shutter(-0.23), shutter(0.23)).project(0.9)
	}))
}

func (w wing) furnish() {
	if w.quarter%2 == 0 {
		w.add("carving", medallion().move(0, 3.3, 0.02-aisleDepth))
		return
	}
	colors := []string{"red", "green", "blue"}
	for bay := range w.bays {
		x, seed := w.middle(bay), 100*w.quarter+bay
		if bay%2 == 0 {
			w.add(colors[(bay/2+w.quarter)%3]+" curtain", curtain(seed).move(x, lowerSpring-0.1, 0))
			continue
		}
		w.add("vases", vase().move(x, 0, 0.75))
		w.add("ferns", fern(seed).move(x, 0.8, 0.75))
		if bay%4 == 1 {
			w.add("bronze", hangingBowl().move(x, 2.3, 0))
			w.add("chains", chains(lowerSpring+0.9-2.3).move(x, 2.3, 0))
		}
	}
	for i, color := range []string{"red", "blue", "red"} {
		w.add(color+" banner", longBanner(10*w.quarter+i).move(w.middle(1+3*i), galleryFloor+0.95, 0))
	}
	w.add("ivy", join(creeper(w.quarter).move(w.middle(2)+1.2, galleryFloor, 0.45), creeper(w.quarter+1).move(w.middle(5)+1.2, galleryFloor, 0.45)))
}

// slab is a box round the Y axis, between two heights.
func slab(width, depth, bottom, top float64) mesh {
	return block(width, top-bottom, depth, 0).smooth(flat).move(0, bottom, 0)
}

// sheet is a smooth grid whose points come from a function of u and v, each from 0 to 1.
func sheet(columns, rows int, point func(u, v float64) vec3) mesh {
	return grid(columns, rows, func(i, j int) vec3 { return point(float64(i)/float64(columns), float64(j)/float64(rows)) }).smooth(rounded)
}

// spandrel is both faces of the wall over an arch.
func spandrel(spring, top float64) mesh {
	side := func() mesh {
		return sheet(16, 1, func(u, v float64) vec3 {
			sin, cos := math.Sincos(math.Pi * u)
			return vec3{-cos * atriumBay / 2, lerp(spring+1.1*sin, top, v), arcadeDepth / 2}
		})
	}
	return join(side(), side().turn(180))
}

// groinVault is the ceiling of one bay of an aisle, where two barrel vaults cross.
func groinVault(spring float64) mesh {
	return sheet(12, 12, func(u, v float64) vec3 {
		height := 1.15 * max(math.Sin(math.Pi*u), math.Sin(math.Pi*v))
		return vec3{-math.Cos(math.Pi*u) * atriumBay / 2, spring + height, -(1 + math.Cos(math.Pi*v)) * aisleDepth / 2}
	}).smooth(crisp)
}

func flutedShaft(radius, bottom, top float64, seed int) mesh {
	const flutes = 16
	return sheet(4*flutes, 6, func(u, v float64) vec3 {
		return around(u, radius*(1-0.15*v*v)*(1-0.08*math.Abs(math.Sin(math.Pi*flutes*u))), lerp(bottom, top, v))
	}).roughen(0.004, 6, seed).smooth(beveled)
}

// baseAndCapital is the two ends of a column. The capital has two rows of leaves.
func baseAndCapital(height float64) mesh {
	base := sheet(24, 8, func(u, v float64) vec3 {
		return around(u, lerp(0.31, 0.22, v)+0.04*math.Abs(math.Sin(2*math.Pi*v)), lerp(0.14, 0.32, v))
	})
	capital := sheet(48, 8, func(u, v float64) vec3 {
		tier, up := split(1.999 * v)
		leaf := math.Abs(math.Sin(math.Pi * (8*u + 0.5*float64(tier))))
		return around(u, 0.21+0.08*v*v+0.08*leaf*up*up, height-0.57+0.44*v)
	})
	plinth := func(y float64) mesh { return cutStone(0.72, 0.15, 0.72, 0).move(0, y, 0) }
	return join(base, capital, plinth(0), plinth(height-0.15))
}

// balustrade spans one bay.
func balustrade() mesh {
	const balusters, height = 7, 0.82
	m := cutStone(atriumBay-0.3, 0.12, 0.26, 0).move(0, height, 0)
	for i := range balusters {
		m = join(m, sheet(10, 10, func(u, v float64) vec3 {
			return around(u, 0.055+0.035*math.Sin(2*math.Pi*math.Pow(v, 0.75))*(1-0.4*v), height*v)
		}).tile(0.2, 0.4).move(0.25*float64(i-balusters/2), 0, 0))
	}
	return m
}
