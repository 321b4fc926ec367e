version: 1
take:
    - barrier.go
    - commands.go
    - device.go
    - image.go
    - instance.go
    - main.go
    - renderer.go
    - swapchain.go
