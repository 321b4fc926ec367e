version: 1
title: Sounds do not move when you turn
symptom: >
  A bell rings at the lamp on your left. Turn to face it, or right round, and it is still in your left ear.
flags: -scene exercises/14-effects/fixtures/range.json
hints:
  - Walking past the lamp does move the sound. So the listener's position is used. What else about the listener should matter?
  - Left and right belong to the camera, and not to the world. See pan in audio/listener.go.
answer: >
  The pan is the dot product of the direction to the sound with the camera's right vector. The bug used the world's X axis, which is
  the camera's right only at a yaw of 0.
check:
  tests:
    - {name: sounds come from where they are, files: [audio/listener_test.go], match: TestPanning}
