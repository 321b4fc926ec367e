version: 1
title: The texture is pale
symptom: >
  The picture on the cubes is washed out, and its dark stones are grey. The background is as it should be.
hints:
  - The swapchain's format encodes every colour to sRGB. What happens to a colour that was encoded already?
  - The bytes from paintTile are sRGB. Which field tells the GPU how to read them?
  - Look at the format in uploadTexture.
answer: >
  With a Unorm format the GPU takes the texture's bytes for linear values, so they were encoded to sRGB a second
  time on the way to the screen. An Srgb format decodes each texel when it is sampled.
picture: {}
check:
  runs:
    - name: the picture
