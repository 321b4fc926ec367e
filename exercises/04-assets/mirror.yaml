version: 1
title: Half of a model is inside out
symptom: >
  The bricks on the left are solid. Those on the right have lost their fronts, and you see the insides of
  their backs. All have the same mesh, and other viewers show the file correctly.
flags: -model exercises/04-assets/fixtures/bricks.gltf -camera 2.5,3.2,4.5,-29,-14
picture: {}
hints:
  - Open the file in a text editor. What do the nodes of the bad bricks have that the others lack?
  - The GPU tells a front face from a back face by whether the triangle's corners run anticlockwise on the screen. What does a mirror do to that order?
  - Look at what MeshPass.Draw passes to SetCulling. Which function in package material could compute that argument?
answer: >
  A transform with a negative determinant mirrors its object, which reverses the winding of every triangle. So the GPU
  took the front faces for back faces, and culled them. Pass material.Mirrors of the model matrix to SetCulling, which
  then switches the front face.
check:
  runs:
    - name: a glTF with mirrored parts
      camera: 2.5,3.2,4.5,-29,-14
      flags: -model bricks.gltf
