version: 1
title: Things vanish at the sides of the picture
symptom: >
  Turn slowly, and columns and crates pop out of sight well before they reach the left or right edge. At the top
  and the bottom all is well, and in a tall window nothing vanishes.
flags: -ui=false
picture: {flags: -ui=false}
hints:
  - Some code decides that these objects cannot be seen. That code is right about up and down, and wrong about left and right.
  - The renderer and drawListSystem each make a projection. Compare the two.
answer: >
  The culling frustum was square, but the picture is wider than it is high. Both projections need the picture's aspect
  ratio.
check:
  runs:
    - name: culling leaves the picture as it was
      stats: {visible_instances: at most 115%}
