version: 1
title: The highlights do not follow you
symptom: >
  Looking towards the sun, the paving should have a sheen that slides along as you fly sideways. It is dull,
  and what glints there are stay put, as if they were painted on.
flags: -camera 6,1.5,3.5,-100,-10
hints:
  - Of the three terms of Blinn-Phong, only one changes when you move. Which of its inputs does?
  - In shaders/mesh.frag, set outColor to vec4(fract(camera.position.xyz), 1.0), and fly. What should you see, and what do you?
  - Go gives a field that is left out of a struct literal the value zero. See who fills cameraUniform.
answer: >
  The eye's position was never sent, so every highlight was worked out for a viewer at the origin, under the cairn.
  Fill in Position in Renderer.Draw.
check:
  runs:
    - name: highlights, towards the sun
      camera: 6,1.5,3.5,-100,-10
