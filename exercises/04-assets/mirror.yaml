version: 1
title: Half of a model is inside out
symptom: >
  The bricks on the left are solid. Those on the right have lost their fronts, and you see the insides of
  their backs. All have the same mesh, and other viewers show the file correctly.
flags: -model exercises/04-assets/fixtures/bricks.gltf -camera 2.5,3.2,4.5,-29,-14
hints:
  - Open the file in a text editor. What do the nodes of the bad bricks have that the others lack?
  - The GPU tells a front from a back by whether the corners run anticlockwise on the screen. What does a mirror do to that?
  - See what MeshPass.Draw tells SetCulling, and what package material offers for it.
answer: >
  A transform with a negative determinant is a mirror, and reverses the winding of every triangle, so the fronts were culled
  as backs. Switch the front face for those objects.
check:
  runs:
    - name: a glTF with mirrored parts
      camera: 2.5,3.2,4.5,-29,-14
      flags: -model bricks.gltf
