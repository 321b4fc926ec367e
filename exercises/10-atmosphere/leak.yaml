version: 1
title: Sunlight comes through the wall
symptom: >
  This wall is five metres high, and the sun is on its other side. Yet the floor along its foot, deep in its shadow, is lit.
flags: -scene exercises/10-atmosphere/fixtures/wall.json -view gi
hints:
  - Set the GI panel's steps to 0, and raise them one at a time. Where does the light on this side come from?
  - The walls are found and marked correctly. Who should be reading those marks, besides inFrontOf?
answer: >
  A step must skip each neighbour whose link is crossed by a surface. A link belongs to the lower of its two cells.
check:
  runs:
    - {name: behind the wall, frames: 1, flags: -scene wall.json -view gi}
