version: 1
title: The ferries keep no timetable
symptom: >
  The platforms move smoothly, but a level finds them in different places each time that it begins. The replay's pilgrim steps
  onto a ferry that is not there.
flags: -replay steps/19-game/pilgrimage/testdata/pilgrimage.replay
hints:
  - Restart a level twice, and watch a platform. Does it start again?
  - A platform's position is a function of the time. Since when is that time counted?
  - Look at movePlatforms, in pilgrimage/parts.go.
answer: >
  The platforms ran on the scene's clock, which has been counting since the program started. So their places depended on how long the player
  had spent at the title and in earlier levels. g.levels.Time() starts at zero with each level.
check:
  tests:
    - {name: a platform keeps the level's time, files: [pilgrimage/play_test.go], match: Platform}
