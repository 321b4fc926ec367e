version: 1
take:
    - batches.go
    - components.go
    - demos.go
    - index.go
    - instance.go
    - keys.go
    - meshpass.go
    - objects.go
    - overlays.go
    - pages.go
    - shaders/camera.glsl
    - shaders/fragment.glsl
    - shaders/half.glsl
    - shaders/instance.glsl
    - shaders/mesh.frag
    - shaders/mesh.vert
    - shaders/shadow.vert
    - uniforms.go
    - world.go
remove:
    - shaders/object.glsl
