version: 1
every_run:
  frames: 2
  picture: {levels: 8, area: 0.5}
stages:
  - name: instancing
    runs:
      - name: the courtyard
        stats: {instances: same}
        advice: The picture should be step 06's.
      - name: the selection
        camera: 2.5,3.2,4.5,-29,-14
        flags: -select Cairn -off shadows
        stats: {draw_calls: at most 125%}
        advice: Each batch is one draw call. The selected entity and its descendants have selectionGlow added to their instances' glow.
  - name: casters
    runs:
      - name: the courtyard
        stats: {draw_calls: at most 125%, instances: same}
        advice: It should be step 06's picture, in about a fifth of the draw calls.
      - name: a field of cubes
        flags: -demo field -count 2000
        stats: {draw_calls: at most 150%, visible_instances: same}
        advice: Each batch is one draw call in each pass.
  - name: pages
    runs:
      - name: a field of cubes
        flags: -demo field -count 2000
        stats: {draw_calls: at most 150%, visible_instances: same, instance_bytes_uploaded: same}
        advice: Each batch is one draw call in each pass, and a frame in which nothing moves uploads nothing.
      - name: a swarm
        frames: 8
        flags: -demo swarm -count 300 -off shadows
        advice: Every cube should have moved. If they stand where they started, their pages are not being uploaded.
  - name: graph
    runs:
      - name: the passes
        frames: 4
        flags: -off shadows -trace trace.json
        passes: [upload, sky, forward, resolve]
        writes: {trace.json: [resolve]}
        advice: Each pass is added to the graph under its own name, and -trace records it.
  - name: lights
    runs:
      - name: two hundred lights
        frames: 4
        flags: -lights 200 -off shadows
        stats: {lights: same}
        passes: [upload lights]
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
