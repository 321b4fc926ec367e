version: 1
take:
    - turntable/turntable.go
