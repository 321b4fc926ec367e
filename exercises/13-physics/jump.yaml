version: 1
title: Space works only now and then
symptom: >
  On a fast display, most presses of Space do nothing. At 60 frames a second or fewer, nearly all of them work.
flags: -walk -vsync=false
hints:
  - Keys are read once a frame, and the character moves once a fixed step. At 240 frames a second, how many frames have a step?
  - What does readInput in bodies/character.go do to a press that no step has seen yet?
answer: >
  The next frame overwrote the press before any step had used it. Keep c.jump true until moveCharacter clears it.
check:
  tests:
    - name: every jump
      files: [bodies/stage_test.go, bodies/physics_test.go]
      match: Jumping
