version: 1
title: Limbs vanish at the edge of the picture
symptom: >
  A second arm stands just outside the picture, on the right, and should bend into it. Its shadow does. Turn a little to the right,
  and the whole arm appears at once.
flags: -scene exercises/11-animation/fixtures/arms.json
hints:
  - Choose Culling, "Show boxes". Does the box round the middle arm hold it all the time?
  - Culling never sees a pose. It tests one box for the whole batch, and the same box is used for picking.
answer: >
  The box was the mesh's, which is that of the pose in which it was bound. A posed instance needs its part's, which holds every clip.
check:
  runs:
    - {name: an arm that reaches in, frames: 1, flags: -scene arms.json}
