version: 1
title: Stripes cover all that the sun reaches
symptom: >
  The sunlit paving and walls are dull, and covered in fine stripes. Lower the resolution in the Shadows panel, and
  the stripes grow. Neither of that panel's two biases does anything.
flags: -camera 3,1.2,4,-20,-25
picture: {flags: "-scene exercises/06-shadows/fixtures/rough.json -camera -1,3.5,5.5,-10,-28"}
hints:
  - Each surface is shadowing itself. The map holds one depth for a whole texel, and half of a sloping surface lies behind it.
  - The rasteriser can push casters away from the sun, the more the steeper they are. See CmdSetDepthBias in ShadowPass.Draw. In this engine, is further away a greater depth or a lesser?
  - A filter reaches several texels to each side, where the surface is higher still. Who reads shadows.normalOffset? See sampleCascade in shaders/sunlight.glsl.
answer: >
  Both halves of the cure were missing. The depth bias pushes casters away from the sun, and is negative because depth is
  reversed. The lookup is lifted along the normal, by a number of texels, which keeps the whole filter above the surface.
check:
  runs:
    - name: the paving, close up
      camera: 3,1.2,4,-20,-25
      picture: {levels: 6, area: 1}
