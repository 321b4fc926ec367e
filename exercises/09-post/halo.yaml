version: 1
title: Everything near has a dark outline
symptom: >
  The cairn, the lanterns and the columns each darken what is behind them, however far behind that is. The dark outline moves
  with them as you fly.
flags: -view ssao
picture: {}
hints:
  - Take a pixel of the far wall, just beside the cairn in the picture. Some of its samples land on the cairn. Where are those samples in the world?
  - Those samples are well in front of the wall's plane, so they count as occluding it. How far are they from the wall, compared with the radius?
answer: >
  Two pixels can be neighbours in the picture while their surfaces are metres apart. A sample must fade out as its distance in the
  world passes the radius. This is known as a range check.
check:
  runs:
    - {name: the occlusion alone, frames: 1, flags: -view ssao -off shadows, picture: {levels: 12, area: 2}}
