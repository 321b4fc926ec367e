version: 1
title: A click selects what is behind
symptom: >
  Click on one of the standing stones beyond the gateway, and the land is selected. The same goes for
  anything that has land behind it. The top of the arch, against the sky, can be picked as it should.
flags: -camera 0,2,-4,0,0
hints:
  - Choose Culling, "Show boxes", and follow the line from your eye to the stone. Which box does the line enter first? You may be standing inside that box.
  - The octree gives boxes in the order in which the ray enters them. Must the first hit that is found be the nearest? See Index.Pick.
  - Testing every box along the ray would be right, but slow. When can no later box hold a nearer triangle?
answer: >
  Pick stopped at the first box that held a hit. The land's box is huge, so the ray enters it before the stone's box,
  although the land's triangle is farther away. Keep the nearest hit so far, and stop only when a box starts behind that
  hit.
check:
  tests:
    - name: picking
      files: [app_test.go, pick_test.go]
