version: 1
take:
    - components.go
    - drawlist.go
    - keys.go
    - models.go
    - motion.go
    - scene.go
    - world.go
