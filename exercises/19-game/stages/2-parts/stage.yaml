version: 1
take:
    - pilgrimage/parts.go
