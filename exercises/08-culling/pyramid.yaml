version: 1
title: What is seen through a gap goes missing
symptom: >
  Things that show between two columns, or just past the edge of a wall, flicker or are never drawn. With -off occlusion
  they are there.
flags: -demo city -count 2500
hints:
  - Press 4 until the pyramid shows. In the coarser bands, do near things shrink or grow?
  - A texel may say "hidden" only if that is true of every pixel under it. Which of their depths makes that so?
  - Depth is reversed here.
answer: >
  The pyramid kept the greatest depth, as it would without reversed depth. Here that is the nearest, so each occluder grew
  to fill every texel that it touched.
check:
  runs:
    - {name: down the street, frames: 4, flags: -demo city -count 2500 -off shadows, picture: {levels: 6, area: 0.05}}
