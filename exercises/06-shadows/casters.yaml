version: 1
title: Shadows vanish as you turn
symptom: >
  With the sun behind you, long shadows should lie across the paving at your feet, and there are none. Turn slowly
  until a column comes into view, and its whole shadow appears at once.
flags: -camera 0,2.5,-3,90,-30
picture: {}
hints:
  - A shadow comes and goes with whether you can see what casts it. Should the sun care?
  - See which volume shadowSystem asks the octree for. Each cascade has a matrix of its own.
  - A tall caster may be nearer to the sun than the cascade's near plane. geom.Frustum has a method for that.
answer: >
  The casters were culled with the camera's frustum, but what is out of sight still casts. Cull with each cascade's own volume, left
  open towards the sun.
check:
  runs:
    - name: shadows of things that are out of sight
      camera: 0,2.5,-3,90,-30
