version: 1
title: A semaphore is signalled too soon
symptom: >
  The picture is right. But in a window, a recent validation layer says that a semaphore may still be in use by
  the swapchain. With any layer, -stats counts 2 present_semaphores for three or more images.
flags: -validate
hints:
  - A frame's fence says that its drawing has finished. Does it say anything about its presentation?
  - The only sign that a presentation is over is that the same image is acquired again.
  - In submitFrame, what chooses the semaphore that the presentation waits for?
answer: >
  The semaphore was chosen by the frame's slot, so it could be signalled again while an earlier presentation was
  still waiting on it. Choose it by the image's index, because acquiring an image proves that its last presentation is over.
check:
  runs:
    - name: the picture
      stats: {present_semaphores: same}
