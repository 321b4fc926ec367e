version: 1
title: Sounds do not move when you turn
symptom: >
  A bell rings at the lamp on your left. Turn to face it, or right round, and it is still in your left ear.
flags: -scene exercises/14-effects/fixtures/range.json
hints:
  - Walking past the lamp does move the sound. So the listener's position is used. What else has a listener?
  - Left and right belong to the camera, and not to the world.
answer: >
  The pan is the part of the way to the sound that lies along the camera's right, which is a dot product. The world's X is that only at a yaw of 0.
check:
  tests:
    - {name: sounds come from where they are, files: [audio/listener_test.go], match: TestPanning}
