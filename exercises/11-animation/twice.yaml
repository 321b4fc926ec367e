version: 1
title: Some models fall over when they play
symptom: >
  This arm should stand upright and bend to the left. It lies on its side, though the pilgrims are fine, and so is the arm with -off skinning.
flags: -scene exercises/11-animation/fixtures/arms.json
picture: {}
hints:
  - The arm's skeleton is the child of a node that is rotated by 90 degrees. By what angle is the arm wrong?
  - A vertex is multiplied by its joint's matrix, and then by its instance's. Which nodes' transforms does each of the two matrices include?
  - Read the fields of anim.Part. One of them is nil for the pilgrim, but not for this arm.
answer: >
  The parent's rotation was applied twice: once by the joints' matrices, and once by the matrix of the mesh's entity. setJoints must
  multiply each skinning matrix by FromModel, which cancels the transform of the mesh's node.
check:
  runs:
    - {name: an arm under a turned parent, frames: 1, flags: -scene arms.json}
