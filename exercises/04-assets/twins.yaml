version: 1
title: Equal meshes are uploaded again and again
symptom: >
  This model is 64 bricks that all have the same shape. The picture is right, but the title bar counts about 130 loads,
  where the real step counts about 70. One uploaded mesh should be enough for all the bricks.
flags: -model exercises/04-assets/fixtures/bricks.gltf
hints:
  - Each brick's mesh has its own name in the file, so each rightly gets its own handle. Which layer of the manager should notice that the meshes are equal?
  - A key must hold everything that makes two assets different, and nothing else. Look at the key of the geometry pool.
answer: >
  The storage was keyed by the name as well as the hash, so equal meshes with different names got different keys. Only
  the handles should be keyed by name. Key the storage by the hash alone.
check:
  runs:
    - name: a glTF of twins
      camera: 2.5,3.2,4.5,-29,-14
      flags: -model bricks.gltf
      stats: {asset_loads: at most 110%}
