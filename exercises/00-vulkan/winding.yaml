version: 1
title: The cubes are inside out
symptom: >
  Each cube looks like the corner of a room, with its near walls missing. The validation layer has no complaint.
hints:
  - Half of each cube's triangles are always thrown away. Which half should that be?
  - Read the comment on buildCube in scene.go. Which way round do the corners of a face run, seen from outside?
  - Compare that with RasterizationState in pipeline.go.
answer: >
  The cube's triangles run counter-clockwise when seen from outside, but the pipeline was told that the front is
  clockwise. So it culled the faces that look at the camera, and drew the insides of the others.
picture: {}
check:
  runs:
    - name: the picture
