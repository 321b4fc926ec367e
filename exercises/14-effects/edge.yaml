version: 1
title: A glow is cut off where it meets the floor
symptom: >
  This ball of light has a softness of three metres, and should melt into the floor. It ends in a hard, straight line.
flags: -scene exercises/14-effects/fixtures/glow.json
picture: {flags: -off gi}
hints:
  - The line is where the particle's square goes through the floor. What should happen to it just before that?
  - Softness is in metres. Where does particles/shaders/particle.frag use it?
answer: >
  Divide the gap between the particle and the surface behind it by the softness, clamp the result to the range from 0 to 1, and
  multiply the colour by that. A plain comparison is only a depth test.
check:
  runs:
    - {name: the glow, flags: -scene glow.json}
