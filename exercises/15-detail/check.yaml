version: 1
every_run:
  frames: 2
  flags: -off gi,ssao,voxels
runs:
  - name: the courtyard
    picture: {levels: 12, area: 2}
    advice: Levels should not show. If the courtyard's shapes are coarse, your errors are too small, or pixelsPerUnit is.
  - name: cairns on a plain
    frames: 12
    flags: -scene plain.json
    picture: {levels: 12, area: 1}
    stats: {triangles: at most 150%, allocs_per_frame: at most 0}
    advice: The small cairns should be simplified, and the giant should not. Look at their levels with -view lod.
  - name: with levels off
    flags: -scene plain.json -off lod
    stats: {triangles: same}
    advice: With a pixel error of 0, every instance is drawn at level 0, however small it is.
  - name: the debug view
    flags: -scene plain.json -off lod -view lod
    advice: With levels off every mesh is grey, and each triangle has one shade.
tests:
  - name: levels keep their seams and borders
    files: [detail/shapes_test.go, detail/distance_test.go, detail/simplify_test.go]
    match: SeamsNeitherCrack|BordersStay|NoTriangleFlips|AFlatSquare|ABoxKeeps
    advice: If a border moves by more than the error, see that a level's error is a length, and not its square.
  - name: the GPU chooses by projected error
    files: [detail/choice_test.go]
    match: TheGPUChooses|TheDebugView
    advice: The test gives a cube levels of its own, so the fault is in chooseLevel, addChoice or the debug view, and not in your simplifier.
