version: 1
every_run:
  frames: 2
runs:
  - name: the courtyard
    flags: -off gi,ssao,voxels
    advice: The globes should reflect the sky, without its sun. If only the shade is wrong, look at ambientLight.
  - name: the studio
    flags: -scene studio.json
    advice: If the backdrop differs, look at readPanorama. If only the balls do, look at prefilter.comp and indirectLight.
  - name: the furnace
    flags: -scene furnace.json
    advice: The top row should vanish. If it is dark, light is lost in metalRoughBrdf. If it is bright, the ambient term is counted twice.
tests:
  - name: shading agrees with the CPU, and a roof hides the sky
    files: [pbr/lab_test.go, pbr/reference_test.go, pbr/pbr_test.go]
    match: AgainstTheReference|ARoofHidesTheSky
    advice: Under a light, look at ggx.glsl and reflectedFraction. Under a roof, look at sky_visibility.comp and surroundings.glsl.
