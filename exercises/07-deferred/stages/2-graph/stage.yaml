version: 1
take:
    - depthview.go
    - forward.go
    - lightsystem.go
    - shaders/lights.glsl
    - shaders/local_lights.glsl
    - shadowpass.go
remove:
    - instancebuffer.go
    - targets.go
