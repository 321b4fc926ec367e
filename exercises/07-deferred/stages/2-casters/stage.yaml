version: 1
take:
    - components.go
    - demos.go
    - shaders/shadow.vert
    - world.go
