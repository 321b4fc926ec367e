version: 1
title: The first lamp works, and the rest are nonsense
symptom: >
  The sun is right, and so is the lantern to the left of the dais. The other lanterns and the wisps light
  nothing, the blue beam has gone, and the cairn blazes green.
picture: {}
hints:
  - The lantern that works is the first in its array. What does the shader need to know to find the second?
  - Count the bytes of PointLight in shaders/lights.glsl, then those of gpuPoint in lightsystem.go.
  - Three numbers are enough for the attenuation. How much room does the shader give them?
answer: >
  A Vec3 made gpuPoint 60 bytes long, but the shader's array has a stride of 64 bytes. So each light was read four bytes
  further out of place than the one before. The padding at the end of the block only silenced the check of the buffer's
  size. Make Attenuation a Vec4, and remove that padding.
check:
  runs:
    - name: the starting view
