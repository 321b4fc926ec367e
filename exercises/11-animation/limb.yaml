version: 1
title: Limbs vanish at the edge of the picture
symptom: >
  A second arm stands just outside the picture, on the right, and should bend into it. Its shadow does. Turn a little to the right,
  and the whole arm appears at once.
flags: -scene exercises/11-animation/fixtures/arms.json
picture: {}
hints:
  - Choose Culling, "Show boxes". Does the box round the middle arm contain the arm in every pose?
  - Culling never sees a pose. It tests one box for the whole batch, and picking uses the same box. Where does the engine get that box?
answer: >
  The deformer returned the mesh's own box, which fits only the bind pose, so the arm was culled while it reached outside that box.
  The deformer must return the part's Bounds, which hold every pose of every clip.
check:
  runs:
    - {name: an arm that reaches in, frames: 1, flags: -scene arms.json}
