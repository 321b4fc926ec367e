version: 1
take:
    - buffer.go
    - memory.go
    - mesh.go
    - shaders/mesh.vert
