version: 1
title: Memory is never given back
symptom: >
  Everything looks right until you close the window. Then -validate lists buffers that were never destroyed. If you drop
  a model, press X and drop it again, the title counts no new meshes, because the old ones were never freed.
flags: -validate
hints:
  - The message names what is left. Are those objects meshes, textures or both?
  - A value is freed when its count of users reaches zero. Find each Acquire of that pool, and the Release that matches it.
  - A MeshRenderer holds two handles. See releaseWithEntities in models.go.
answer: >
  A MeshRenderer released its material when it left its table, but not its mesh. No mesh's reference count ever reached
  zero, so no mesh was freed. Every Acquire needs its Release.
check:
  runs:
    - name: nothing is left at exit
