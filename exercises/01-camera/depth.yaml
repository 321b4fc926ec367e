version: 1
title: Only the sky is drawn
symptom: >
  The sky is drawn, but no object is, wherever you fly. The validation layer reports nothing, and -stats counts as many
  draw calls as usual.
picture: {}
hints:
  - The triangles reach the GPU, so something throws their pixels away. Which tests does a pixel have to pass?
  - Find the value to which targets.go clears the depth buffer. In this engine, is that near or far?
  - Compare that value with DepthCompare in meshpass.go. Can any pixel pass?
answer: >
  Depth is reversed, so the near plane is 1 and the far plane is 0, and the depth buffer is cleared to 0. No depth is
  less than 0, so the usual Less test rejected every pixel. A nearer pixel has a greater depth, so the test must be
  Greater.
check:
  runs:
    - name: the starting view
