version: 1
title: Falling things judder on a fast display
symptom: >
  At 144 frames a second the camera flies smoothly, but crates fall in jerks, and so does the view on foot.
flags: -play -drop 20 -vsync=false
hints:
  - There are 60 steps a second, so most frames have none. What is drawn in those?
  - Scene.StepFraction is how far the clock has run past the last step. See interpolate in bodies/physics.go.
answer: >
  Each frame drew the latest pose, so a crate stood still for one or two frames and then jumped. Blend the last two
  poses by StepFraction, which is the time left in the accumulator divided by the fixed step.
check:
  tests:
    - name: equal moves in equal times
      files: [bodies/stage_test.go, bodies/physics_test.go]
      match: MotionIsSmooth
