// Package procedural makes the project's models, textures, sounds and effects, and the benchmark's scenes.
//
// Everything comes from formulas and hashed noise, so each run gives the same
// files. Colour holds dirt and moss but never sunlight or shadow, which are the
// renderer's to add.
package procedural

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"path/filepath"
	"slices"

	"github.com/cairn/cairn/common/courtyard"
	"github.com/cairn/cairn/internal/base/disk"
)

func models() map[string]mesh {
	return map[string]mesh{
		"barrel":         barrel(),
		"broken_column":  brokenColumn(),
		"cairn":          cairn(),
		"capstone":       capstone(),
		"column":         column(),
		"crate":          crate(),
		"cube":           cube(),
		"cypress":        cypress(),
		"cylinder":       cylinder(),
		"dais":           dais(),
		"gateway":        gateway(),
		"ivy":            ivy(),
		"land":           land(),
		"lantern":        lantern(),
		"lintel":         lintel(),
		"low_wall":       lowWall(),
		"orb":            orb(),
		"paving":         paving(),
		"pebble":         pebble(),
		"red_wall":       redWall(),
		"shrub":          shrub(),
		"standing_stone": standingStone(),

		// For package stress.
		"bench":       bench(),
		"bin":         bin(),
		"bollard":     bollard(),
		"finishes":    finishes(),
		"offices":     offices.building(),
		"planter":     planter(),
		"street_lamp": streetLamp(),
		"street_tree": streetTree(),
		"tenement":    tenement.building(),
		"tower":       tower.building(),
		"townhouse":   townhouse.building(),
	}
}

func textures() map[string]image.Image {
	return map[string]image.Image{
		"leaves.png":          grayTexture(256, leavesTexel),
		"limestone.png":       grayTexture(512, limestoneTexel),
		"masonry.png":         colorTexture(512, masonryTexel),
		"pane.png":            colorTexture(64, paneTexel),
		"paving.png":          colorTexture(512, pavingTexel),
		"paving_specular.png": grayTexture(256, pavingSpecularTexel),
		"planks.png":          colorTexture(256, planksTexel),
		"planks_specular.png": grayTexture(256, planksSpecularTexel),
		"rock.png":            grayTexture(512, rockTexel),
		"runes.png":           grayTexture(512, runeGlowTexel),
	}
}

// sprites are the textures of particles.
func sprites() map[string]image.Image {
	return map[string]image.Image{
		"puff.png":   sprite(puffAlpha),
		"spark.png":  sprite(sparkAlpha),
		"square.png": sprite(func(vec2) float64 { return 1 }),
	}
}

// WriteCourtyard writes the files of common/courtyard into a folder.
func WriteCourtyard(folder string) error {
	rigged, err := encodeGLB(pilgrim())
	if err != nil {
		return fmt.Errorf("cannot encode %s: %w", courtyard.Pilgrim, err)
	}
	files := sounds()
	files[courtyard.Pilgrim], files[courtyard.Studio] = rigged, studio()
	if files[courtyard.Spheres], err = spheres(); err != nil {
		return fmt.Errorf("cannot encode %s: %w", courtyard.Spheres, err)
	}
	if files["balls.glb"], err = balls(); err != nil {
		return fmt.Errorf("cannot encode balls.glb: %w", err)
	}
	for name, effect := range effects() {
		if files[name], err = effect.Encode(name); err != nil {
			return err
		}
	}
	for name, m := range models() {
		files[name+".obj"], files[name+".mtl"] = encodeOBJ(name, m), encodeMTL(m)
	}
	pictures := textures()
	maps.Copy(pictures, sprites())
	return saveWithTextures(folder, files, pictures)
}

// WriteBlocks writes the textures of common/block into a folder.
func WriteBlocks(folder string) error {
	return saveWithTextures(folder, map[string][]byte{}, blockTextures())
}

func saveWithTextures(folder string, files map[string][]byte, textures map[string]image.Image) error {
	for name, texture := range textures {
		var data bytes.Buffer
		if err := png.Encode(&data, texture); err != nil {
			return fmt.Errorf("cannot encode %s: %w", name, err)
		}
		files[name] = data.Bytes()
	}
	return save(folder, files)
}

func save(folder string, files map[string][]byte) error {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := disk.Write(filepath.Join(folder, name), files[name]); err != nil {
			return err
		}
	}
	return nil
}
