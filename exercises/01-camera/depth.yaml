version: 1
title: Only the sky is drawn
symptom: >
  There is a sky, and nothing under it, wherever you fly. The validation layer has no complaint, and -stats
  counts as many draw calls as ever.
hints:
  - The triangles are sent, so something throws their pixels away. Which tests does a pixel have to pass?
  - Find the value that targets.go clears the depth to. In this engine, is that near or far?
  - Compare that with DepthCompare in meshpass.go. Can any pixel pass?
answer: >
  Depth is reversed: the near plane is 1, the far plane is 0, and the buffer is cleared to 0. Nothing is less
  than that, so the usual Less test rejected every pixel. Nearer is Greater.
check:
  runs:
    - name: the starting view
