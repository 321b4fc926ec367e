version: 1
title: The floor is striped, but not under the lamp
symptom: >
  The shadows are in the right places, and the floor is clean right under the lamp. Further out, it is covered in dark bands.
flags: -scene exercises/17-lamps/fixtures/room.json
picture: {flags: -size 960x540, crop: [0, 270, 480, 270]}
hints:
  - Raise Normal bias in the Lamps panel. The bands retreat from the lamp, so this is shadow acne.
  - The offset should be two texels everywhere. How wide is a texel at one metre from the lamp, and how wide at five?
  - Look at what localVisibility passes to liftOffSurface, in lamps/shaders/lamp_shadow_hook.glsl.
answer: >
  The normal offset used the width that a texel has at one metre from the lamp. A face is a perspective view, so its texels grow in
  proportion to their depth. localVisibility must multiply the width by the point's depth along the face's axis.
check:
  runs:
    - {name: the room}
