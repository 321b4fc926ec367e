version: 1
title: A stripe of squeezed texture runs down the stones
symptom: >
  The scene allows an error of 16 pixels, so that you can see a level close up. Down the front of the cairn, its
  runes are squeezed into a blur. The shape is right, and with -off lod so are the runes.
flags: -scene exercises/15-detail/fixtures/close.json -size 640x360
picture: {crop: [200, 90, 240, 135]}
hints:
  - The stripe is one triangle wide, and lies where the texture wraps round and starts again.
  - A point on a seam has two vertices. A triangle on the left of the seam needs one, and a triangle on the right needs the other.
  - The simplifier keeps the right vertex in each corner. Follow the corners into the level's indices, in detail/topology.go.
answer: >
  The method indices chose one vertex for each point, so the triangles on one side of a seam got the texture coordinates of the
  other side, and stretched across the whole texture. A level must use the vertex that each corner holds.
check:
  tests:
    - name: each side of a seam keeps its own vertices
      files: [detail/shapes_test.go, detail/distance_test.go, detail/simplify_test.go]
      match: SeamsNeitherCrack|ABoxKeeps
