version: 1
title: The top stone tumbles
symptom: >
  The cairn's top stone should tip gently, 14 degrees to either side. It turns head over heels, faster and
  faster, then unwinds again.
flags: -camera 0,3.7,2,0,0
hints:
  - The swing is a whole angle, measured from rest. What is it being added to?
  - Rock has a field that rockSystem never reads.
answer: >
  Each step added the whole swing to the last step's result, sixty times a second. A pose that is a function
  of time should start from the base every time, which also keeps rounding errors from piling up.
check:
  runs:
    - name: the top stone rocks
      camera: 0,3.7,1.1,0,0
      frames: 20
