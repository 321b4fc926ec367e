version: 1
title: Shadows fall where nothing casts them
symptom: >
  Most of the room is dark. A square under the lamp is lit, and the same odd patch of light is repeated on each of its four sides.
flags: -scene exercises/17-lamps/fixtures/room.json
picture: {}
hints:
  - Add -view atlas, and count the tiles. A point light and a narrow spot light should have seven between them.
  - If two faces have the same tile, one is drawn over the other, and both read the result.
  - In lamps/tiles.go, which square does take return, and which does it remove from the free list?
answer: >
  take returned the first square of the free list but removed the last, so it handed out the same square four times. It must remove
  the square that it returns.
check:
  runs:
    - {name: the room}
