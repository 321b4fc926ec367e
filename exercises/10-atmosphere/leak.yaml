version: 1
title: Sunlight comes through the wall
symptom: >
  This wall is five metres high, and the sun is on its other side. Yet the floor along its foot, deep in its shadow, is lit.
flags: -scene exercises/10-atmosphere/fixtures/wall.json -view gi
picture: {}
hints:
  - Set the GI panel's steps to 0, and raise them one at a time. Where does the light on this side come from?
  - The walls are found and marked correctly. Which shader should read those marks as it moves light from one cell to the next?
answer: >
  lpv_step.comp took light from every neighbour, even through a wall. It must call crossings, and skip a neighbour if a surface crosses
  the link between the two cells. That link is stored in the lower of the two.
check:
  runs:
    - {name: behind the wall, frames: 1, flags: -scene wall.json -view gi}
