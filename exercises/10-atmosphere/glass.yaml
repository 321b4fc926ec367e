version: 1
title: Glass shines through the fog
symptom: >
  The fog is so thick that the floor is lost within a few metres, but a blue pane twelve metres off is as clear as if it were in your hand.
flags: -scene exercises/10-atmosphere/fixtures/pane.json
hints:
  - The fog pass veils each pixel by its depth. When is glass drawn, and does it write depth?
  - The volume holds the fog at every distance, and the forward pass has it bound already.
answer: >
  Blended objects are drawn after the fog pass, so each must fog itself, at its own position, before it is blended.
check:
  runs:
    - {name: the pane, frames: 1, flags: -scene pane.json}
