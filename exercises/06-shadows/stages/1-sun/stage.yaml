version: 1
take:
    - app.go
    - cascades.go
    - components.go
    - drawlist.go
    - editor.go
    - lightsystem.go
    - main.go
    - models.go
    - scene.go
    - shadows.go
    - world.go
