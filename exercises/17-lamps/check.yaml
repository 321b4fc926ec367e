version: 1
every_run:
  frames: 2
  flags: -scene room.json
runs:
  - name: the room
    frames: 12
    picture: {levels: 12, area: 1}
    stats: {shadowed_lamps: same, lamp_faces_drawn: at most 125%, allocs_per_frame: at most 0}
    advice: Add -view atlas. If the faces look right, the fault is in the lookup. After the first frame, only those that see the red block should be red.
  - name: with the shadows of lamps off
    flags: -off lamps
    stats: {lamp_faces_drawn: same}
    advice: With the switch off, the cache has no shadows and draws nothing. This should be step 16's picture.
tests:
  - name: shadows agree with rays, and tiles never overlap
    files: [lamps/stage_test.go, lamps/rays_test.go, lamps/tiles_test.go]
    match: WithRays|TilesNeverOverlap
    advice: If pixels are wrongly darkened, look at liftOffSurface. If they are wrongly lit, compare cubeFace with cubeAxis.
  - name: shadows are kept, and fade when there are too many
    files: [lamps/stage_test.go, lamps/cache_test.go]
    match: AStillLamp|WaitForTheBudget|TheLeastImportant
    advice: A face is drawn only if it is both needed and stale. Chapter 6 has the rules for waiting and fading.
