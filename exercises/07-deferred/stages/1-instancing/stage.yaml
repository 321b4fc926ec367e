version: 1
take:
    - batches.go
    - instance.go
    - meshpass.go
    - shaders/fragment.glsl
    - shaders/half.glsl
    - shaders/instance.glsl
    - shaders/mesh.frag
    - shaders/mesh.vert
remove:
    - shaders/object.glsl
