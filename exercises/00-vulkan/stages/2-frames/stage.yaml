version: 1
take:
    - frames.go
    - swapchain.go
