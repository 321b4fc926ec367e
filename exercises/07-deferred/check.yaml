version: 1
every_run:
  frames: 2
  picture: {levels: 8, area: 0.5}
stages:
  - name: instancing
    runs:
      - name: the courtyard
        stats: {draw_calls: at most 125%, instances: same}
        advice: It should be step 06's picture, in about a fifth of the draw calls.
      - name: the selection
        camera: 2.5,3.2,4.5,-29,-14
        flags: -select Cairn -off shadows
        advice: The selected entity and all below it have selectionGlow added to their instances' glow.
      - name: a field of cubes
        flags: -demo field -count 2000
        stats: {draw_calls: at most 150%, visible_instances: same, instance_bytes_uploaded: same}
        advice: Each batch is one draw call in each pass, and a frame in which nothing moves uploads nothing.
      - name: a swarm
        frames: 8
        flags: -demo swarm -count 300 -off shadows
        advice: Every cube should have moved. If they stand where they started, their pages are not being sent.
  - name: graph
    runs:
      - name: two hundred lights
        frames: 4
        flags: -lights 200 -off shadows -trace trace.json
        stats: {lights: same}
        passes: [upload, upload lights, forward, resolve]
        writes: {trace.json: [resolve]}
        advice: The lights whose range reaches into view go into a storage buffer, however many there are.
  - name: deferred
    runs:
      - name: the courtyard
        frames: 3
        stats: {draw_calls: at most 125%, instances: same}
        passes: [gbuffer, lighting]
        advice: The picture should not change. If only the light and the shadows are wrong, look at how position is rebuilt.
      - name: the normals
        size: 317x179
        flags: -view normal -off shadows
        advice: This size is not a whole number of tiles. A band at the right or the bottom is a dispatch that was rounded down.
      - name: the depths
        flags: -view depth -off shadows
