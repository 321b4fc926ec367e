version: 1
title: Two windows fall short of the display's rate
symptom: >
  A lone window draws a frame for each refresh of the display. With two, each draws a little less often, however fast the GPU is,
  and smooth motion stutters now and then. The check shows it with a simulated clock, so you need no fast GPU.
flags: -scene exercises/18-windows/fixtures/yard.json -open view
hints:
  - A lone window waits for its display. Two windows wait for the pacer's clock.
  - A sleep always ends a little late. Does the next frame make up for that?
  - Look at nextTick, in windows/pacing.go.
answer: >
  Each frame was due one interval after the last one began, so every late wake-up delayed all the frames after it.
  nextTick must return the next multiple of the interval, which does not depend on how late this frame is.
check:
  tests:
    - {name: each window keeps the rate of its own display, files: [windows/pacing_test.go]}
