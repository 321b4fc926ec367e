version: 1
title: The spot lights are far too wide, with a hard edge
symptom: >
  The blue beam should make a small, soft pool on the paving. Instead it floods everything below it, and ends in a sharp
  line. The flashlight, on the F key, lights the whole view.
flags: -camera 1,6,5,0,-50
picture: {}
hints:
  - Follow InnerCone from lamps.go to the function cone in shaders/blinn_phong.glsl. What unit is it in at each point?
  - The shader compares the cone with a dot product of two unit vectors. How does that dot product depend on the angle between them?
answer: >
  The shader compares cosines, but it was sent angles in radians. The outer cone's 20 degrees are 0.35 radians, and 0.35
  is the cosine of 70 degrees, so the cone was far too wide. The inner cone also had the smaller number, where the
  shader expects the larger, so the fade had no width. Take the cosines in AddSpot.
check:
  runs:
    - name: the beam, from above
      camera: 1,6,5,0,-50
