version: 1
title: The lights have the wrong colours and directions
symptom: >
  The courtyard should be in warm evening sun, but it is a murky green. The numbers in world.go are right, and the
  shader is unchanged.
picture: {}
hints:
  - The numbers are right when Go writes them, and wrong when the shader reads them. What do Go and the shader have to agree on?
  - Write down the byte offset of each field of the Lights block in shaders/lights.glsl. Under std140, a struct starts at a multiple of 16.
  - Now do the same for lightUniform in lights.go. Where does List begin?
answer: >
  Go puts List straight after Count, at byte 4. The shader looks for it at byte 16, so it reads every light
  three floats late, and takes a colour for a direction. The 12 bytes of padding belong before the list.
check:
  runs:
    - name: the starting view
