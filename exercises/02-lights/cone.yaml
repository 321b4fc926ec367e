version: 1
title: The spot lights are far too wide, with a hard edge
symptom: >
  The blue beam should make a small, soft pool on the paving. It floods all that is below it, and ends
  in a sharp line. The flashlight, on F, lights the whole view.
flags: -camera 1,6,5,0,-50
hints:
  - Follow InnerCone from lamps.go to the function cone in shaders/blinn_phong.glsl. What unit is it in at each point?
  - The shader compares it with a dot product of two unit vectors. What is such a dot product, in terms of their angle?
answer: >
  The shader compares cosines, and was sent radians. The outer cone's 20 degrees are 0.35 radians, which is the cosine of 70 degrees.
  Angles also grow where cosines fall, so the fade had no width. Take the cosines in AddSpot.
check:
  runs:
    - name: the beam, from above
      camera: 1,6,5,0,-50
