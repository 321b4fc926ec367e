version: 1
every_run:
  stats: {lights: same}
runs:
  - name: the starting view
    frames: 2
  - name: the top stone rocks
    camera: 0,3.7,1.1,0,0
    frames: 20
    picture: {area: 2} # a clock that is one step out moves its outline
    advice: The stone needs a Rock of 14 degrees and 3 seconds, and rockSystem must run in Update.
  - name: the lights circle
    camera: 1,6,5,0,-50
    frames: 12
    advice: The wisps, the beam and their markers should turn with their pivot, and the beam shines down its own -Z.
tests:
  - name: the queues
    files: [queues_test.go]
