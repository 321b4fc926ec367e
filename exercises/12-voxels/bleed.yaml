version: 1
title: Distant land turns grey
symptom: >
  Grass and leaves lose their colours with distance, until all the land is one dull shade. A smaller window brings
  the grey closer.
flags: -camera 45,38,60,-32,-12 -distance 1024 -size 320x180
picture: {flags: -size 240x135 -frames 1 -off gi}
hints:
  - The haze does not depend on the size of the window, so it is not the cause. What in texturing does depend on it?
  - The atlas has mip levels down to one texel. What colour is that last texel?
  - At which level is a tile of 32 texels a single texel? See sampleTile in voxels/shaders/block.glsl.
answer: >
  Beyond level 5 each texel of the atlas is an average of several tiles, and the last level averages them all. Clamp the
  mip level to 5, where each tile is exactly one texel.
check:
  runs:
    - name: from the air
      camera: 45,38,60,-32,-12
      flags: -distance 1024 -off gi,ssao,shadows
