version: 1
take:
    - forward.go
    - lightsystem.go
    - shaders/lights.glsl
    - shaders/local_lights.glsl
