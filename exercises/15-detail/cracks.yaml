version: 1
title: Stones split open
symptom: >
  The scene allows an error of 16 pixels, so that you can see a level close up. Back away, and the background shows through slits in the
  cairn's stones. With -off lod the stones are whole.
flags: -scene exercises/15-detail/fixtures/close.json -size 640x360
picture: {flags: "-camera 0,1.5,11,0,0", crop: [240, 125, 160, 110]}
hints:
  - The slits are always in the same places on a stone. Compare those places with where its texture begins and ends.
  - On a seam, two vertices have one position and different texture coordinates. What happens if only one of them is collapsed?
  - Look at what weld, in detail/topology.go, counts as the same point.
answer: >
  Vertices were welded only if all their attributes were equal, so the two sides of a seam had points of their own. Each side was
  simplified by itself, and the two outlines no longer met. The key of weld must be the position alone.
check:
  tests:
    - name: a closed mesh stays closed
      files: [detail/shapes_test.go, detail/distance_test.go, detail/simplify_test.go]
      match: SeamsNeitherCrack
