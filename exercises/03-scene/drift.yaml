version: 1
title: The top stone tumbles
symptom: >
  The cairn's top stone should tip gently, 14 degrees to either side. It turns head over heels, faster and
  faster, then unwinds again.
flags: -camera 0,3.7,2,0,0
picture: {flags: "-camera 0,3.7,1.6,0,0 -frames 20"}
hints:
  - The swing is the stone's whole tilt, measured from its rest position. Which rotation is it being added to?
  - Rock has a field that rockSystem never reads.
answer: >
  Each step added the whole tilt to the previous step's result, sixty times a second. A transform that is a function of
  time should start from Base in every step. That also keeps rounding errors from adding up.
check:
  runs:
    - name: the top stone rocks
      camera: 0,3.7,1.1,0,0
      frames: 20
