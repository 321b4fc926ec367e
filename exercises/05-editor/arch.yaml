version: 1
title: You cannot pick through the gateway
symptom: >
  Click on a standing stone that you see through the gateway, and nothing is selected. Fly through the arch,
  and the same click works. Other clicks go astray too, wherever one thing is seen past another.
flags: -camera 0,2,-4,0,0
hints:
  - Choose Culling, "Show boxes", and follow the line from your eye to the stone. Whose box does it enter first?
  - The octree gives boxes in the order in which the ray enters them. Must the first box hold a hit at all? See Index.Pick.
  - Stopping at the first hit is not right either, since a later box may hold a nearer triangle. When can no later box do so?
answer: >
  Pick gave up after the first box, which was the gateway's, with only air along the ray. Test the triangles
  of box after box, keep the nearest hit, and stop when a box begins behind it.
check:
  tests:
    - name: picking
      files: [app_test.go, pick_test.go]
