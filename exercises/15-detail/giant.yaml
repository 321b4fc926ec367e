version: 1
title: A giant cairn is a heap of shards
symptom: >
  The small cairns on the plain look right at every distance. The giant behind them has the same mesh, and fills
  much of the picture, but it is drawn with very few triangles.
flags: -scene exercises/15-detail/fixtures/plain.json
picture: {}
hints:
  - Add -view lod. The giant has the same colour as a small cairn at the same distance.
  - A level's error is measured in the mesh's own units. How many metres is one of those units in the giant?
  - Look at pixelsPerUnit, in detail/shaders/level_hook.glsl.
answer: >
  The error was projected as if it were in metres, but it is in the mesh's units, and the giant's matrix makes each of those 200 metres.
  pixelsPerUnit must multiply by the length of the longest axis of the instance's matrix.
check:
  runs:
    - {name: the giant, flags: -scene plain.json, stats: {triangles: same}}
