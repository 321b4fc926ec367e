version: 1
take:
    - depthview.go
    - forward.go
    - shadowpass.go
remove:
    - instancebuffer.go
    - targets.go
