version: 1
title: A glow is cut off where it meets the floor
symptom: >
  This ball of light has a softness of three metres, and should melt into the floor. It ends in a ruled line.
flags: -scene exercises/14-effects/fixtures/glow.json
hints:
  - The line is where the particle's square goes through the floor. What should happen to it just before that?
  - Softness is in metres. What does the fragment shader do with it, besides comparing?
answer: >
  Scale the particle by the gap to the surface behind it over its softness, held between 0 and 1. A plain comparison is only a depth test.
check:
  runs:
    - {name: the glow, flags: -scene glow.json}
