version: 1
title: The lights have the wrong colours and directions
symptom: >
  The court should be in warm evening sun. It is a murky green,
  although the numbers in world.go are right and the shader is the lesson's.
hints:
  - The numbers are right when Go writes them, and wrong when the shader reads them. What do the two have to agree on?
  - Write down the byte offset of each field of the Lights block in shaders/lights.glsl. Under std140, a struct starts at a multiple of 16.
  - Now do the same for lightUniform in lights.go. Where does List begin?
answer: >
  Go puts List straight after Count, at byte 4. The shader looks for it at byte 16, so it reads every light
  three floats late, and takes a colour for a direction. The 12 bytes of padding belong before the list.
check:
  runs:
    - name: the starting view
