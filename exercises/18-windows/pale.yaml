version: 1
title: The monitor is washed out
symptom: >
  The table on the monitor is paler than the table itself, and the monitor within the monitor is paler still.
flags: -scene exercises/18-windows/fixtures/yard.json
picture: {flags: -size 640x360 -frames 8, crop: [80, 50, 480, 270]}
hints:
  - A material's colour map should hold linear light. What does the monitor's picture hold?
  - A view that draws into an 8-bit image finishes the picture for a display, with tone mapping and the sRGB curve.
  - Look at pictureFormat, in screens/feed.go.
answer: >
  The feed's view drew into an 8-bit image, so it tone-mapped the light and encoded it for a display. The player's view took those
  values for light, and did both again. With render.ColorFormat the feed's view stops before tone mapping, and hands on linear light.
check:
  runs:
    - {name: the yard}
