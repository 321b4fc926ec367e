version: 1
title: Two keys fly faster than one
symptom: >
  Hold W and count the flagstones that pass. Then hold W and D together, and you cross the court
  noticeably faster. With E as well it is faster still.
hints:
  - Each key adds a vector of length 1 to the direction. How long is the sum of two of them?
  - The keys should choose only the direction, and flySpeed alone should set the speed. See Controller.fly.
  - With no key held, the direction is a zero vector. What does mgl32's Normalize return for that, and what does geom.Normalize return?
answer: >
  Forward plus right is the diagonal of a unit square, which is 1.41 long, so the speed was 1.41 times too high.
  Normalise the sum before you scale it. Use geom.Normalize, which leaves a zero vector unchanged. Dividing a zero
  vector by its length would give NaN.
check:
  tests:
    - name: flying with the keys
      files: [controller_test.go]
      match: TestFlying
