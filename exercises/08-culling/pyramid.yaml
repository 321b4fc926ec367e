version: 1
title: What is seen through a gap goes missing
symptom: >
  Things that show between two columns, or just past the edge of a wall, flicker or are never drawn. With -off occlusion
  they are there.
flags: -demo city -count 2500
picture: {flags: -size 1920x1080 -off shadows, crop: [400, 480, 480, 270]}
hints:
  - Press 4 until the pyramid shows. In the coarser bands, do near things shrink or grow?
  - An object is hidden at a texel only if it is behind every pixel that the texel covers. Which of those pixels' depths must the texel keep?
  - Depth is reversed here. Is the farthest depth the greatest or the least? See shaders/pyramid.comp.
answer: >
  The pyramid kept the greatest depth, which would be right without reversed depth. Here the greatest depth is the
  nearest, so each occluder grew to fill every texel that it touched. Start from 1, and take the minimum.
check:
  runs:
    - {name: down the street, frames: 4, flags: -demo city -count 2500 -off shadows, picture: {levels: 6, area: 0.05}}
