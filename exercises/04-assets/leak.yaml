version: 1
title: Memory is never given back
symptom: >
  All looks well until you close the window, and the validation layer lists buffers that were never destroyed.
  Drop a model, press X and drop it again, and the title counts no new meshes: they never left the GPU.
flags: -validate
hints:
  - The layer names what is left. Is it meshes, textures or both?
  - A value is freed when its count of users reaches zero. Find each Acquire of that pool, and the Release that answers it.
  - A MeshRenderer holds two handles. See releaseWithEntities in models.go.
answer: >
  A MeshRenderer gave up its material when it left its table, but not its mesh. No mesh's count ever reached zero, so none
  was freed. Every acquire needs its release.
check:
  runs:
    - name: nothing is left at exit
