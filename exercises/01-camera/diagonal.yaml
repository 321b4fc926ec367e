version: 1
title: Two keys fly faster than one
symptom: >
  Hold W and count the flagstones that pass. Then hold W and D together, and you cross the court
  noticeably faster. With E as well it is faster still.
hints:
  - Each key adds a vector of length 1 to the direction. How long is the sum of two of them?
  - The keys should choose only the direction, and flySpeed alone the speed. See Controller.fly.
  - With no key held, the direction has no length. What does mgl32's Normalize make of that, and what does geom.Normalize?
answer: >
  Forward plus right is the diagonal of a square, 1.41 long, so the speed was 1.41 times too high. Normalise the sum
  before scaling it. geom.Normalize leaves a zero vector as it is, where dividing by its length would give NaN.
check:
  tests:
    - name: flying with the keys
      files: [controller_test.go]
      match: TestFlying
