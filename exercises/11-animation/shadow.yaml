version: 1
title: The shadow does not wave back
symptom: >
  The pilgrim waves, but its shadow on the wall stands stiffly, with both arms down.
flags: -scene exercises/11-animation/fixtures/wave.json
hints:
  - Which passes draw this mesh? Does each have its own vertex shader?
  - The shadow pass does use the POSED variant. See what its main does with the Vertex.
answer: >
  Every pass that draws a mesh must pose it in the same way. shadow.vert worked out the posed vertex, and then placed the plain one.
check:
  runs:
    - {name: a waving pilgrim and its shadow, frames: 1, flags: -scene wave.json}
