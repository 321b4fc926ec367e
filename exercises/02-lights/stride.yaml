version: 1
title: The first lamp works, and the rest are nonsense
symptom: >
  The sun is right, and so is the lantern to the left of the dais. The other lanterns and the wisps light
  nothing, the blue beam has gone, and the cairn blazes green.
hints:
  - The one that works is the first in its array. What does the shader need to know to find the second?
  - Count the bytes of PointLight in shaders/lights.glsl, then those of gpuPoint in lightsystem.go.
  - Three numbers are enough for the attenuation. How much room does the shader give them?
answer: >
  A Vec3 made gpuPoint 60 bytes long, where the shader steps through the array by 64. Each light was read four bytes
  further off than the one before. Padding the end only silenced the engine's check of the size. Use nothing narrower than a Vec4.
check:
  runs:
    - name: the starting view
