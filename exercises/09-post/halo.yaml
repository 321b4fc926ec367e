version: 1
title: Everything near has a dark outline
symptom: >
  The cairn, the lanterns and the columns each darken what is behind them, however far behind that is. The stain moves
  with them as you fly.
flags: -view ssao
hints:
  - Take a pixel of the far wall, just beside the cairn in the picture. Some of its samples land on the cairn. Where are those in the world?
  - They are well above the wall's plane, so they count. What else do we know about them?
answer: >
  Near in the picture is not near in the world. A sample must fade out as its distance passes the radius.
check:
  runs:
    - {name: the occlusion alone, frames: 1, flags: -view ssao -off shadows, picture: {levels: 12, area: 2}}
