version: 1
every_run:
  size: 160x90
  frames: 2
  flags: -off gi,fog,ssao,shadows -distance 32
runs:
  - name: the courtyard at rest
    advice: The stacks should be there, and nothing should sink. Check that each shape is as large as its scaled mesh.
  - name: free fall
    camera: 0,5,6,0,0
    flags: -drop 16
    frames: 15
    picture: {area: 1}
    advice: After 15 steps the dropped objects should be drawn 29 cm lower. If they are further down, the picture is not one step behind the simulation.
  - name: on foot
    camera: 0,2.1,8,0,-10
    flags: -walk
    frames: 40
    picture: {area: 2}
    advice: The eyes should come to rest 1.65 m above the paving.
