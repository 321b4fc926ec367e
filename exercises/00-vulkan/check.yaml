version: 1
every_run: {frames: 20}
stages:
  - name: clear
    own_picture: true
    runs:
      - name: the picture
        advice: The whole picture should be the background colour of recordFrame. Look at LoadOp, StoreOp, RenderArea and the sRGB format.
    tests:
      - name: validation messages are reported
        files: [instance_test.go]
        advice: Under app.Validate, createInstance must enable the layer, and createMessenger must pass its errors to app.Report.
      - name: the swapchain's size and image count
        files: [swapchain_test.go]
  - name: frames
    own_picture: true
    runs:
      - name: the picture
        stats: {acquire_semaphores: same, present_semaphores: same}
        advice: The background should pulse as recordFrame on the page has it. Each frame in flight needs a semaphore for acquiring, and each image needs one for presenting.
      - &resize
        name: after a resize
        flags: -resize 180x240
        stats: {swapchains: same, acquire_semaphores: same, present_semaphores: same}
        advice: Create the swapchain again when it is out of date, and only then. Take the size of everything that you draw from the new one.
  - name: triangle
    own_picture: true
    runs:
      - name: the picture
        advice: If there is no triangle, look at the viewport, the scissor, ColorWriteMask and FrontFace. The background should no longer pulse.
      - *resize
  - name: buffers
    own_picture: true
    runs:
      - name: the picture
        advice: If there are no cubes, look at the copy in uploadBuffer and at the push constants. If they are torn, look at vertexInput and the index type.
      - *resize
    tests:
      - name: the memory types of a discrete GPU
        files: [memory_test.go]
  - name: textures
    runs:
      - name: the picture
        advice: If small cubes show through the large one, look at the depth test. If only the colours are wrong, look at the texture's format and at mesh.frag.
      - *resize
