version: 1
title: Rough metal is dark in the furnace
symptom: >
  In an even light, the white metal balls of the top row should vanish. The mirror does, but the rougher a ball is,
  the darker it looks, as if it were covered in soot. The plastic balls are right.
flags: -scene exercises/16-materials/fixtures/furnace.json
picture: {}
hints:
  - A white metal absorbs nothing. What becomes of a ray that leaves one microfacet and hits another?
  - A metal has no diffuse base. Does it follow that its diffuseAlbedo is zero?
  - Look at the last line of metalRoughBrdf, in pbr/shaders/brdf.glsl.
answer: >
  The microfacet model counts only the first bounce, and at a roughness of 1 that is as little as 31% of the light.
  A metal's diffuseAlbedo must be multipleScattering(metalF0, table), which is the light that leaves after more bounces.
check:
  runs:
    - {name: the furnace, flags: -scene furnace.json}
