version: 1
title: The shadow does not wave back
symptom: >
  The pilgrim waves, but its shadow on the wall stands stiffly, with both arms down.
flags: -scene exercises/11-animation/fixtures/wave.json
picture: {flags: -size 1120x630, crop: [380, 170, 480, 370]}
hints:
  - Which passes draw this mesh? Each of their vertex shaders calls deform, so how could one get another pose?
  - The function deform finds the pose through its push constants. What values do they have when the view is a shadow cascade?
answer: >
  Every pass that draws a mesh must pose it in the same way, even one that writes only depth. Constants gave the shadow cascades
  a joint count of 0, so they drew the bind pose.
check:
  runs:
    - {name: a waving pilgrim and its shadow, frames: 1, flags: -scene wave.json}
