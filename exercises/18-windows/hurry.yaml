version: 1
title: A second view speeds the scene up
symptom: >
  With one window all is well. With a second view of the same scene, the yellow block spins twice as fast, and with a third, three times.
flags: -scene exercises/18-windows/fixtures/yard.json -open view
hints:
  - Add -headless -frames 10 -stats stats.json, and compare the counters turns and scene_updates.
  - The loop advances every scene in Set.scenes once. How many entries should that list have?
  - Look at what add, in windows/windows.go, does with the scene of a new window.
answer: >
  Each window added its scene to the list, so a scene with two windows was advanced twice in each turn. A window belongs to one scene,
  but a scene may have many windows, so add must list a scene only if it is not there already.
check:
  runs:
    - {name: two views, size: 32x18, flags: -open view, picture: {ignore: true}, stats: {scene_updates: same}}
