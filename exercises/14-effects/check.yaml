version: 1
every_run:
  frames: 3
  flags: -off gi,ssao,shadows,voxels
runs:
  - name: with nothing new
    flags: -off particles,sound,game
    advice: This should be step 13's picture.
  - name: a glow in the floor
    flags: -scene glow.json
    passes: [simulate particles, particles]
    advice: It is one additive particle, 7 m wide, which should fade over the last 3 m before the floor.
  - name: a jet
    size: 32x18
    frames: 20
    flags: -scene jet.json
    picture: {ignore: true}
    stats: {particles: within 1%}
    advice: 4,000 a second that live for a quarter of one make 1,000.
  - name: a throw
    size: 32x18
    frames: 150
    flags: -scene range.json -throw 1 -record mix.wav -off fog,bloom,fxaa
    picture: {ignore: true}
    stats: {score: same}
    writes: {mix.wav: [WAVE]}
    advice: The stone should topple the cairn, which is 6.5 m off and so scores 60.
tests:
  - name: particles follow their formulas
    files: [particles/particles_test.go]
    match: TestParticles/(counts|paths|shapes)
  - name: sounds come from where they are
    files: [audio/listener_test.go]
