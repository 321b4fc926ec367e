version: 1
take:
    - meshpass.go
    - renderer.go
    - shaders/lights.glsl
    - shaders/sunlight.glsl
