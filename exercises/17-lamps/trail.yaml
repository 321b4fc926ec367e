version: 1
title: A moving block leaves shadows behind
symptom: >
  The first frame is right, and so are the shadows of still things. The red block circles the lamp, and pieces of its shadow stay on the floor.
flags: -scene exercises/17-lamps/fixtures/room.json
picture: {flags: -frames 24}
hints:
  - With -off shadowcache the trail is gone. So faces are drawn correctly, but too little of them is drawn again.
  - A caster that moves is reported as two boxes, one where it was and one where it is.
  - What does noteChange, in lamps/shadow.go, do with the second box?
answer: >
  Each box replaced the face's stale rectangle, so only the last box of a frame was drawn again, and the place that the block had left
  was never cleared. noteChange must take the union of the old rectangle and the new one.
check:
  runs:
    - {name: the room, size: 480x270, frames: 24}
