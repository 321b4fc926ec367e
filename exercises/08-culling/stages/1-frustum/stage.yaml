version: 1
take:
    - cascades.go
    - culling.go
    - main.go
    - meshpass.go
    - shaders/cull.comp
    - shaders/culling.glsl
    - shaders/instance.glsl
    - shaders/mesh.vert
    - shaders/shadow.vert
    - shadowpass.go
    - shadows.go
