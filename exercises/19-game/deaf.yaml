version: 1
title: The pilgrim does not always jump
symptom: >
  On a fast display, most presses of Space do nothing. At 60 frames a second or fewer the jump seems sound, but a gamepad never jumps,
  and neither does the replay. The check shows it with a simulated clock, so you need no fast GPU.
flags: -level 1 -vsync=false
hints:
  - At 240 frames a second, how many frames have a fixed step in them?
  - The keyboard's state tells what happened in this frame. Who remembers a press until the next fixed step?
  - Look at the last argument of Steer, in pilgrimage/player.go.
answer: >
  steer asked the keyboard whether Space went down in this frame, and three frames in four have no fixed step in which to ask.
  The action g.jump queues each press until a step takes it. It also follows the gamepad, the player's own bindings and a replay.
check:
  tests:
    - {name: every press is a jump, files: [pilgrimage/play_test.go], match: EveryPress}
