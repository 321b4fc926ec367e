version: 1
title: The lamps have stopped glowing
symptom: >
  Bloom is on, but its view is an even haze, in which the flames and wisps are hardly brighter than the sunlit
  walls. Raising a wisp's glow a hundredfold adds next to nothing.
flags: -camera 1.5,1.6,3.2,-25,0 -view bloom
picture: {}
hints:
  - How bright is the brightest pixel that the bloom's first pass reads?
  - Open the Passes panel, and read it from the top.
  - post.go adds the bloom before the tone mapping. What else decides the order of the passes? Read render.Stage.
answer: >
  The bloom's passes were at the stage LDR, which follows tone mapping, so no colour that they read was above 1. An effect that
  depends on the true amount of light belongs at the stage HDR.
check:
  runs:
    - {name: the bloom alone, frames: 1, camera: "1.5,1.6,3.2,-25,0", flags: "-view bloom -off ssao,fxaa,shadows"}
