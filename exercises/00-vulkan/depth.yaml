version: 1
title: Far cubes show through near ones
symptom: >
  The small cubes never pass behind the large one, although there is a depth buffer and the depth test is on.
hints:
  - The test compares each fragment with what the depth buffer holds. What does it hold after the large cube is drawn?
  - Testing the depth and storing it are separate settings. Look at DepthStencilState in pipeline.go.
answer: >
  Without DepthWriteEnable, the depth buffer keeps the value that it was cleared to. Every fragment is nearer than
  that, so every fragment passes, and whatever is drawn last wins.
picture: {}
check:
  runs:
    - name: the picture
