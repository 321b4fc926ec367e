version: 1
title: The edges of shadows crawl
symptom: >
  Stand still, and the shadows are perfect. Move or turn, however slowly, and their edges ripple, though neither the sun nor
  the gateway has moved. This scene has a coarse shadow map, to make it plain.
flags: -scene exercises/06-shadows/fixtures/coarse.json
hints:
  - Press 1 and watch the shadow map as you fly. An edge is rounded to the grid of texels. Does that grid stay put on the ground?
  - The cascade has to follow the camera. By what distances could it move, and leave every texel where another one was?
  - In fitCascade, at is the cascade's centre as the sun sees it, and texel is a texel's size in the same units.
answer: >
  The cascade slid with the camera by fractions of a texel, so every edge was rounded differently in each frame.
  Round its centre to whole texels, across the sun's view, after turning it into the sun's space.
check:
  tests:
    - name: the cascades hold still
      files: [steady_test.go]
