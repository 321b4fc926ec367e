version: 1
title: The scene runs slow on some machines
symptom: >
  The top stone should rock once in three seconds. Below 60 frames a second it takes longer, and so do the
  wisps, while the camera flies at its usual speed. It is slow on a 144 Hz display too. If your
  machine holds a steady 60, add time.Sleep(50 * time.Millisecond) to the loop in main.go.
hints:
  - The camera runs in PreRender and the stone in Update. Which code decides how often Update runs?
  - A frame of 50 ms is worth three fixed steps. How many does App.Simulate run?
  - Three frames at 144 Hz are 20.8 ms, and a step is 16.7 ms. What happens to the remaining 4.1 ms?
answer: >
  Simulate ran at most one step, and threw away the time that was left. Run as many whole steps as the accumulator
  holds, and keep the remainder for the next frame.
check:
  tests:
    - name: the same pace at any frame rate
      files: [steps_test.go]
