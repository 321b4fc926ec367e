version: 1
every_run:
  frames: 1
  picture: {levels: 8, area: 1}
runs:
  - name: with neither effect
    flags: -off gi,fog
    advice: This should be step 09's picture.
  - name: the bounce alone
    flags: -view gi -off shadows,ssao,bloom,fxaa,fog
    picture: {levels: 14, area: 3}
    advice: Faces that look at sunlit paving should be the brightest, and the open floor dim.
  - name: fog at dusk
    flags: -sun -52,7 -off gi
    advice: The air should be brightest towards the sun, and round each lamp. If the sky is wrong, look at followSun.
  - name: both effects
    advice: If the others pass, see that the gi feature fills the Bounce slot, and that its hook returns the light without the albedo.
  - name: glass in thick fog
    flags: -scene pane.json
    advice: The fog should almost hide the pane. The scene sets the density under the name fog, and the feature must fill the Fog slot.
