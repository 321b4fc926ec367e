version: 1
every_run:
  frames: 2
  stats: {lights: same}
runs:
  - name: the courtyard, with each thing loaded once
    stats: {asset_loads: at most 125%, asset_requests: at least 50%, asset_bytes_saved: at least 50%}
    advice: The counters come from the manager. A load is an upload or a new material, and a repeated request must make none.
  - name: a glTF of twins, mirrors and glass
    camera: 2.5,3.2,4.5,-29,-14
    flags: -model bricks.gltf
    stats: {asset_loads: at most 125%}
    advice: The 64 bricks have meshes of different names and equal content. The right half are mirrored, and the top row is blended.
  - name: a glTF with a metal-roughness map
    camera: 2.5,3.2,4.5,-29,-14
    flags: -model ball.gltf
    advice: If the ball is too glossy, its map was decoded as sRGB. Ask the material's IsData which pictures hold numbers.
