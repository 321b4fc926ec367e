version: 1
take:
    - index.go
    - overlays.go
    - renderer.go
