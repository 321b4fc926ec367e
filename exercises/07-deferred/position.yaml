version: 1
title: The lanterns light nothing, and the shadows are gone
symptom: >
  Colours, normals and depths all look right in the G-buffer's views, bar the last, and so does the sun's light. But no lamp
  makes a pool of light, and the whole picture goes into shadow or out of it at once as you fly.
picture: {flags: "-camera 0,2.5,-3,90,-30"}
hints:
  - What do lamps and shadows need that the sun's own light does not?
  - Try -view depth, which paints the distance to each rebuilt position. Where are all the points?
  - A projection is a matrix and then a division. Undoing it takes both as well.
answer: >
  The inverse projection gives a point in homogeneous coordinates. Without the division by w, every position was within a metre
  or so of the camera.
check:
  runs:
    - {name: the courtyard, frames: 1}
