version: 1
title: Polished balls look matt
symptom: >
  Under one sun, the balls on the left should have small, sharp highlights. Theirs are wide and dull, as if
  every ball were rougher than its file says. Reflections of a panorama are as sharp as ever.
flags: -scene exercises/16-materials/fixtures/sun.json
picture: {}
hints:
  - The last column is right, and the second looks as the third should. What turns 0.5 into 0.25, and leaves 1 as it is?
  - Only lights are affected, so the fault is in code that the table and the cube do not use.
  - Look at what reflectedFraction gives to distribution, in pbr/shaders/brdf.glsl.
answer: >
  The roughness was used as alpha. Alpha is the microfacets' typical slope, and glTF's roughness is its square root.
  So a roughness of 0.25 had a highlight four times too wide, whose peak was a sixteenth as bright.
check:
  runs:
    - {name: one sun, flags: -scene sun.json}
