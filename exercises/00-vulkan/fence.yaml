version: 1
title: A command buffer is in use
symptom: >
  From the third frame on, the validation layer says that a command buffer is recorded while it is still in use.
  Without the layer the program may seem to work, or may flicker or crash.
flags: -validate
hints:
  - The first two frames are fine. What does the third frame share with the first?
  - What tells the CPU that the GPU has finished with a frame's command buffer?
  - In submitFrame, follow frame.finished. It is reset and it is signalled, but does anything look at it?
answer: >
  Nothing waited for the frame's fence, so the CPU ran ahead and recorded over a command buffer that the GPU might
  still be running. submitFrame must begin with vk.WaitForFences.
check:
  runs:
    - name: the picture
