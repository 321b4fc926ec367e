version: 1
every_run:
  frames: 2
  stats: {lights: same}
runs:
  - name: the starting view
    advice: The lights' numbers must be those of lamps.go in the real step.
  - name: highlights, towards the sun
    camera: 6,1.5,3.5,-100,-10
    advice: The sheen on the paving needs the eye's position and the specular map.
  - name: the moving lights, from above
    camera: 1,6,5,0,-50
    frames: 12
    advice: This view shows the edge of the beam's cone, the wisps' falloff, and whether they circle.
