version: 1
every_run:
  frames: 1
  picture: {levels: 10, area: 1}
runs:
  - name: the starting view
    frames: 12
    flags: -off gi,ssao
    passes: [cull chunks, near blocks, far blocks]
    stats: {voxel_faces: same, voxel_points: same, voxel_blended_faces: same, draw_calls: at most 110%, allocs_per_frame: at most 0}
    advice: Too many words means that hidden faces are kept. A neighbour hides a face if it is opaque, or is the same block.
  - name: from the air
    camera: 45,38,60,-32,-12
    advice: If the distant land is wrong, look at the sprites' depth and normal with -view depth and -view normal.
  - name: the normals of faces and sprites
    camera: 20,25,-45,25,-12
    flags: -view normal
    advice: A sprite's normal belongs to the side through which the ray enters its last slab.
  - name: the shore
    camera: -75,6,-60,-60,-15
    advice: Water is blended at the stage StageTransparent, from far to near, and seen from both sides.
  - name: with voxels off
    flags: -off voxels
    advice: This should be step 11's picture, with its painted land.
