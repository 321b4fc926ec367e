version: 1
title: Pools of light have square edges
symptom: >
  The lamps light rectangular patches, which slide about as you turn, and some lamps light nothing. With -off clusters
  the picture is right.
flags: -lights 100
picture: {flags: "-camera 0,9,7,0,-50 -frames 1 -off shadows"}
hints:
  - Look at -view clusters, first with the horizon in the middle of the picture and then looking down. Where are the busy clusters?
  - clusters.comp and clusterAt must agree about where a cluster is. One of them works in view space, and one in clip space.
answer: >
  Y points up in view space and down in clip space, so each light was listed in the mirror image of its own tiles.
  Negate y as well as z when clusters.comp moves a light into view space.
check:
  runs:
    - {name: a hundred lights, frames: 1, flags: -lights 100 -off shadows}
