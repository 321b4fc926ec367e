version: 1
title: Rough reflections are speckled
symptom: >
  The mirrors are right. On the rougher metals, the studio's lamps should be smooth blurs, but they are
  mottled, with faint copies of each lamp all round it.
flags: -scene exercises/16-materials/fixtures/studio.json
picture: {flags: -size 1280x720, crop: [280, 10, 760, 428]}
hints:
  - Each copy of a lamp comes from one sample of the blur. What lies between two neighbouring samples?
  - More samples would help slowly. The radiance cube has mip levels for a reason.
  - Look at which level blurred reads, in pbr/shaders/prefilter.comp.
answer: >
  Every sample read the sharpest level, so it either hit a lamp or missed it. A sample stands for a solid angle of
  4 / (D * samples), and must read the mip level whose texels are as large: half of log2 of that angle over a texel's.
check:
  runs:
    - {name: the studio, size: 480x270, flags: -scene studio.json, picture: {levels: 3, area: 0.1}}
