version: 1
stages:
  - name: pilgrim
    runs:
      - name: the pilgrim at the start of the first level
        size: 160x90
        frames: 2
        flags: -level 1 -off gi,fog,ssao,voxels,particles,pbr,lamps,lod,shadows
        stats: {gem_score: same}
        advice: The pilgrim is spawned at the player start, and the camera's pitch, distance and height are those of spawnPlayer.
  - name: parts
    tests:
      - name: jumps, gems, doors and platforms work
        files: [pilgrimage/play_test.go]
        match: EveryPress|Gem|Door|Platform
        advice: Is each of the four new rules in the call of AddRule?
  - name: menus
    tests:
      - name: the game can be restarted, and played to its end
        files: [pilgrimage/play_test.go]
        match: Restart|Replay
        advice: The replay needs the actions to have the page's names, and the rules to run in the page's order.
