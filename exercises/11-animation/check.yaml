version: 1
every_run:
  frames: 1
  picture: {levels: 8, area: 0.5}
runs:
  - name: a waving pilgrim and its shadow
    flags: -scene wave.json
    frames: 10
    advice: If it stands at rest, the scene's animator component is not being read. If only its shadow does, see that every view gets the same push constants. If only the walker's limbs are slightly wrong, count the clip's time from the animator's first frame, and not from 0 on the clock.
  - name: an arm under a turned parent
    flags: -scene arms.json
    advice: A joint's matrix includes all its ancestors, and the mesh's own node must be undone. The arm on the right reaches in from outside the picture.
  - name: the crowd
    flags: -demo crowd -count 200 -off ssao,bloom,gi,fog
    frames: 4
    picture: {levels: 12, area: 2}
    stats: {draw_calls: at most 125%}
    advice: Figures with one mesh belong in one batch, whatever their poses. If they stand still, check the fields of the saved component animator.
