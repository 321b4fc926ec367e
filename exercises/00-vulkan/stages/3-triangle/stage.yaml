version: 1
take:
    - pipeline.go
    - shaders/mesh.frag
    - shaders/mesh.vert
