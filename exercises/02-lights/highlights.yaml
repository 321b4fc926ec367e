version: 1
title: The highlights do not follow you
symptom: >
  The dark ball should show a highlight of the sun, which slides over it as you fly around. The ball has none, and the
  few highlights elsewhere stay in place as if they were painted on.
flags: -model common/courtyard/files/orb.obj -texture common/courtyard/files/runes.png -camera -2,3.2,4,27,-14
picture: {}
hints:
  - Of the three terms of Blinn-Phong, only one changes when you move. Which of that term's inputs depends on where you are?
  - In shaders/mesh.frag, set outColor to vec4(fract(camera.position.xyz), 1.0), and fly. What should you see, and what do you really see?
  - Go gives a field that is left out of a struct literal the value zero. Look at the code that fills cameraUniform.
answer: >
  The eye's position was never sent, so every highlight was computed for a viewer at the origin, under the cairn. Fill
  in Position in Renderer.Draw.
check:
  runs:
    - name: highlights, towards the sun
      camera: 6,1.5,3.5,-100,-10
