version: 1
title: Things appear a frame late
symptom: >
  Turn quickly, or step out from behind a column, and there are holes where objects are about to be. The very first
  frame has nothing in it but sky and glass.
flags: -frames 1 -headless -screenshot first.png
picture: {flags: -frames 1}
hints:
  - The early phase draws what was visible a frame ago. Which pass draws the rest?
  - Look at the visible instances in the Culling menu while you turn. One of the numbers stays at 0. Find where cull.comp sets the bit for that view.
answer: >
  The late phase recorded which instances had come into view, for the next frame, but it listed none of them for this
  frame. In viewsOf, also set the LATE_VIEW bit of a visible instance that the early phase did not draw.
check:
  runs:
    - {name: the first frame, frames: 1, flags: -off shadows}
