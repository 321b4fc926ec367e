version: 1
title: Some models fall over when they play
symptom: >
  This arm should stand upright and bend to the left. It lies on its side, though the pilgrims are fine, and so is the arm with -off skinning.
flags: -scene exercises/11-animation/fixtures/arms.json
hints:
  - Its skeleton hangs from a node that is turned a quarter. By how much is the arm out?
  - A vertex is multiplied by its joint's matrix, and then by its instance's. Which nodes' transforms are in each?
  - anim.Part has a field that the pilgrim leaves nil.
answer: >
  The turn was applied twice: once in the joints, and once in the matrix of the mesh's entity. A skin ignores its mesh's node, so each
  joint's matrix has to undo it.
check:
  runs:
    - {name: an arm under a turned parent, frames: 1, flags: -scene arms.json}
