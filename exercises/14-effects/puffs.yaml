version: 1
title: A fountain comes out in layers
symptom: >
  This jet should be an even tube of sparks. It is a stack of rings, and the slower the frames, the further apart they are.
flags: -scene exercises/14-effects/fixtures/jet.json
picture: {flags: "-frames 16 -off gi,ssao,shadows"}
hints:
  - Count the rings that are made in a second. What else happens that often?
  - At 4,000 a second, some 67 particles are born in each frame. Were they all due at the same moment? See main in particles/shaders/particles.comp.
answer: >
  All the particles of a frame started at age 0, so they flew as one ring. Each new particle must first fly for the time since it was due.
  That is e.sinceBurst for the latest burst, and one e.interval more for each burst before it.
check:
  tests:
    - {name: particles are born evenly, files: [particles/particles_test.go], match: TestParticles/paths}
