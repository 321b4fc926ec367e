version: 1
title: The picture is right, and the validation layer says that it is wrong
symptom: >
  With -validate the run ends in SYNC-HAZARD-READ-AFTER-WRITE. Without it the picture may well be perfect, and on
  another GPU the coloured lights may lag or flicker.
flags: -validate -frames 3 -headless
hints:
  - The message names a buffer, the command that read it, and the command that wrote it. Find both.
  - Open the Passes panel. Which barriers come before the lighting pass, and when is the buffer of lights written?
  - The graph puts barriers between passes, and never inside one. It knows only what a pass has declared.
answer: >
  The lights were copied inside the lighting pass, after its barriers, so nothing held the shader back until the copy
  was done. A write and a read of it need two passes.
check:
  runs:
    - {name: the courtyard, frames: 2, flags: -off shadows}
