version: 1
title: Far hills have holes towards the sides of the picture
symptom: >
  Beyond the near chunks, the sky shows through the land in specks and slits. The middle of the picture is whole,
  whichever way you look.
flags: -camera 20,25,-45,-10,12 -near 16
picture: {flags: -size 960x540 -frames 1 -off gi, crop: [0, 220, 480, 270]}
hints:
  - The fault starts where -view chunks turns green, and depends on the place in the picture, not in the world.
  - A pixel that no sprite covers traces no ray. Look at a cube in a corner of the picture. Is it the size that it would be in the middle?
  - A corner's x on the screen is its clip x over its w, and both change from corner to corner. See alongX and spread in voxels/shaders/sprite.vert.
answer: >
  The sprite was sized for a cube that is seen head on. Away from the middle, a corner that is nearer or further than the
  cube's centre also moves across the picture. So alongX must subtract middle.x * rows[2], and alongY must subtract middle.y * rows[2].
check:
  runs:
    - name: hills in the corners
      camera: 20,25,-45,-10,12
      flags: -near 16 -view normal
      picture: {levels: 6, area: 0.25}
