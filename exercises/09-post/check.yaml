version: 1
every_run:
  frames: 1
  picture: {levels: 6, area: 0.5}
runs:
  - name: with no effects
    flags: -off ssao,bloom,tonemap,fxaa
    advice: This should be step 08's picture.
  - name: the occlusion alone
    flags: -view ssao -off shadows
    picture: {levels: 12, area: 2}
    advice: Open ground should be white, the sky black, and only the bases of objects and the insides of corners grey.
  - name: bloom, close to a wisp
    camera: 1.5,1.6,3.2,-25,0
    flags: -off ssao,tonemap,fxaa,shadows
    advice: The glow should be centred on what is bright, and the rest of the picture no brighter than before.
  - name: all four
    advice: If the others pass, look at the tone curve, at FXAA, at what the occlusion dims, and at the order of the passes.
