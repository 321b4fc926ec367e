version: 1
title: Limbs vanish at the edge of the picture
symptom: >
  A second arm stands just outside the picture, on the right, and should bend into it. Its shadow does. Turn a little to the right,
  and the whole arm appears at once.
flags: -scene exercises/11-animation/fixtures/arms.json
hints:
  - Choose Culling, "Show boxes". Does the box round the middle arm hold it all the time?
  - Culling never sees a pose. It tests one box for the whole batch, and picking uses the same box. Where does the engine get it?
answer: >
  The deformer gave the mesh's bounds, which are those of the bind pose. It must give its part's bounds, which hold every pose of every clip.
check:
  runs:
    - {name: an arm that reaches in, frames: 1, flags: -scene arms.json}
