version: 1
title: The upload has a hazard
symptom: >
  The picture may well be right, but the validation layer reports a WRITE_AFTER_WRITE hazard while the texture is
  uploaded. On another GPU the texture could come out corrupt.
flags: -validate
hints:
  - The message names two writes. One is a change of layout, and the other is the copy.
  - There is a barrier between them, and its stage is right. What else must a barrier name?
  - Look at copyWrite in barrier.go. What does a copy do to its destination?
answer: >
  The access mask of copyWrite named a read, and the copy writes. A stage mask only makes commands wait. The access
  mask must name what they do to the memory, or the GPU's caches are not brought up to date for it.
check:
  runs:
    - name: the picture
