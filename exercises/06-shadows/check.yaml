version: 1
every_run:
  frames: 1
  picture: {levels: 10, area: 1} # a grid of texels that is fitted a little differently moves every edge
stages:
  - name: sun
    runs:
      - name: with shadows off
        flags: -off shadows
        advice: Nothing new is drawn yet, so this should be step 05's picture.
  - name: map
    own_picture: true
    runs:
      - name: the starting view
        frames: 3
        flags: -view depth0
        passes: [shadows]
        advice: The square at the top right is the shadow map. If it is all blue, no caster was drawn, so check CastsShadow and the uniform block.
  - name: lookup
    own_picture: true
    runs:
      - name: the starting view
        frames: 3
        passes: [shadows]
        advice: There should be shadows, and acne on the lit surfaces. Shadows that are too black have lost the ambient light.
  - name: bias
    own_picture: true
    runs:
      - name: the starting view
        frames: 3
        passes: [shadows]
        advice: Stripes or dull surfaces are acne, which takes both the depth bias and the normal offset to cure.
  - name: cascades
    runs:
      - name: the starting view
        frames: 3
        passes: [shadows]
        advice: Stripes or dull surfaces are acne, which takes both the depth bias and the normal offset to cure. Shadows that are too black have lost the ambient light.
      - name: shadows of things that are out of sight
        camera: 0,2.5,-3,90,-30
        advice: If shadows are missing, each cascade must find its own casters, whether the camera sees them or not.
      - name: a caster far above
        flags: -scene high.json
        advice: The slab is two kilometres towards the sun, beyond any cascade's near plane. Depth clamp must keep it, and culling too.
      - name: down the path, tinted by cascade
        camera: 0,5,-4,0,-15
        flags: -view cascades
        advice: The tints show where the splits are. They follow from the default settings, and are measured along the camera's forward axis.
      - name: with shadows off
        flags: -off shadows
        stats: {draw_calls: at most 125%}
        advice: This should be step 05's picture, with no caster drawn.
    tests:
      - name: the cascades hold still
        files: [steady_test.go]
