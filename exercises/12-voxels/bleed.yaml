version: 1
title: Distant land turns grey
symptom: >
  Grass and leaves lose their colours with distance, until all the land is one dull shade. A smaller window brings
  the grey closer.
flags: -camera 45,38,60,-32,-12 -distance 1024 -size 320x180
hints:
  - It is not the haze, since it depends on the size of the window. What else does?
  - The atlas has mip levels down to one texel. What colour is that one?
  - At which level is a tile of 32 texels a single texel? See blockSurface in voxels/shaders/block.glsl.
answer: >
  Beyond level 5 each texel of the atlas is an average of several tiles, and in the end of them all. The level has to
  stop where a tile is one texel.
check:
  runs:
    - name: from the air
      camera: 45,38,60,-32,-12
      flags: -distance 1024 -off gi,ssao,shadows
