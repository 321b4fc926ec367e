version: 1
title: A click selects what is behind
symptom: >
  Click on one of the standing stones beyond the gateway, and the land is selected. The same goes for
  anything that has land behind it. The top of the arch, against the sky, can be picked as it should.
flags: -camera 0,2,-4,0,0
hints:
  - Choose Culling, "Show boxes", and follow the line from your eye to the stone. Whose box does it enter first? You may be standing in it.
  - The octree gives boxes in the order in which the ray enters them. Must the first hit that is found be the nearest? See Index.Pick.
  - Testing every box along the ray would be right, but slow. When can no later box hold a nearer triangle?
answer: >
  Pick stopped at the first box that held a hit. The land's box is huge, and begins before the stone's, though its
  triangle is further off. Keep the nearest hit so far, and stop only when a box begins behind it.
check:
  tests:
    - name: picking
      files: [app_test.go, pick_test.go]
