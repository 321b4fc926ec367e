version: 1
title: Far ground is striped with shadow
symptom: >
  Beyond the near chunks, the ground is scaly, and darker than it should be. Blocks there poke through one another as
  you move. With -near 256 all is well.
flags: -camera 20,25,-45,25,-12
hints:
  - The fault starts where -view chunks turns green. Press 4 to look at the normals there, and then at the depth.
  - Lighting rebuilds each pixel's position from its depth. Where does a pixel of a sprite end up?
  - sprite.frag works out t, the distance to the cube. What does it do with it, besides looking up the texture?
answer: >
  The sprite kept its own depth, so each voxel was a flat card at its nearest corner with a picture of a cube on it.
  Writing gl_FragDepth puts each pixel where its ray met the cube.
check:
  tests:
    - name: sprites agree with meshes
      files: [landscape_test.go]
      match: PointsAgree
