version: 1
title: Things appear a frame late
symptom: >
  Turn quickly, or step out from behind a column, and there are holes where objects are about to be. The very first
  frame has nothing in it but sky and glass.
flags: -frames 1 -headless -screenshot first.png
hints:
  - The early phase draws what was visible a frame ago. Who draws the rest?
  - Look at the visible instances in the Culling menu while you turn. One of the numbers never leaves 0.
answer: >
  The late phase noted what had come into sight, for the next frame, but listed nothing for this one.
check:
  runs:
    - {name: the first frame, frames: 1, flags: -off shadows}
