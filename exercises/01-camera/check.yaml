version: 1
every_run:
  frames: 2
  stats: {lights: same}
runs:
  - name: the starting view
    advice: If things are in the wrong places, look at Camera.View. If only their colours are wrong, look at shade and packLights.
  - name: towards the sun
    camera: 6,1.5,3.5,-100,-10
    advice: A surface that faces away from a light must get none of it, and not less than none.
  - name: from above
    camera: 0,14,9,0,-55
    advice: A steep pitch shows up a mistake in Camera.Forward, or an up axis that does not tip with the camera.
tests:
  - name: flying with the keys
    files: [controller_test.go]
    match: TestFlying
  - name: looking with the mouse
    files: [controller_test.go]
    match: TestLooking
