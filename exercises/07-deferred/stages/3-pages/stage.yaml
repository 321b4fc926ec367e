version: 1
take:
    - batches.go
    - index.go
    - keys.go
    - objects.go
    - overlays.go
    - pages.go
remove:
    - gather.go
