version: 1
title: Glass shines through the fog
symptom: >
  The fog is so thick that the floor is lost within a few metres, but a blue pane twelve metres off is as clear as if it were in your hand.
flags: -scene exercises/10-atmosphere/fixtures/pane.json
picture: {}
hints:
  - The fog pass fogs each pixel according to the depth buffer. When is glass drawn, and does it write depth?
  - The engine's mesh.frag does call fogged. There are two files named fog_hook.glsl. Which one does mesh.frag include, and what decides that?
answer: >
  Blended objects are drawn after the fog pass, so each must fog itself, at its own position, before it is blended. The feature
  did not fill the Fog slot in its Hooks, so the engine's shaders kept the default fogged, which returns its colour unchanged.
check:
  runs:
    - {name: the pane, frames: 1, flags: -scene pane.json}
