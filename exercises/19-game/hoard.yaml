version: 1
title: One gem gives any score
symptom: >
  Pick up a gem, press Esc, and restart the level. The gem is back, and you still have its points.
flags: -level 1
hints:
  - A restart puts the level back as its file has it. The score is not in that file.
  - The game holds two values of the type Progress. What is each for?
  - Look at advance, in pilgrimage/game.go.
answer: >
  The level was loaded again with the present progress, which has the points of gems that the new copy of the level has too.
  A restart must take back both together, so it loads g.atStart, the progress with which the level began.
check:
  tests:
    - {name: a restart takes back the level's points, files: [pilgrimage/play_test.go], match: Restart}
