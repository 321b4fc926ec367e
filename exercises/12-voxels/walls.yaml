version: 1
title: The lake is divided into tanks
symptom: >
  Dark walls stand in the water, in a grid. The land looks right, but the Voxels panel counts several times the faces
  and points that it should.
flags: -camera -110,6,-85,-60,-35
picture: {flags: -frames 1 -off gi}
hints:
  - Count the blocks from one wall to the next. What else is that wide?
  - Dig a hole and fly into the ground beside it. The walls are there too, so the mesher thinks that those faces are exposed.
  - What does exposedSides in voxels/mesher.go do for a voxel at the edge of its chunk? Read the comment on voxel.Cells.
answer: >
  The mesher took everything outside its chunk for air, so each chunk was a closed box. The cells include a border, one
  voxel thick, from the neighbouring chunks. Read the neighbour from there, with no special case for the edge.
check:
  runs:
    - name: the lake
      camera: -110,6,-85,-60,-35
      stats: {voxel_faces: same, voxel_points: same, voxel_blended_faces: same}
