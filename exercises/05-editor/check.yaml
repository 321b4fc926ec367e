version: 1
every_run:
  frames: 2
  stats: {lights: same}
stages:
  - name: octree
    runs:
      - name: culling leaves the picture as it was
        stats: {instances: same, visible_instances: at most 115%}
        advice: Draw just the meshes whose boxes touch the camera's frustum, but count them all as instances.
      - name: culling, with most of the court behind you
        camera: 3,2,-3,60,-5
        stats: {visible_instances: at most 125%}
        advice: The frustum must be the camera's as it is now, with the picture's aspect. Lights are never culled.
  - name: document
    runs:
      - name: opening a scene file
        flags: -scene scene.json -save saved.json
        writes:
          saved.json: ['"look"']
        advice: The file has a view, a backdrop, a model, a mesh that spins, and a light of each type, under the names that register gives them.
      - name: saving what moves
        frames: 4
        flags: -scene moving.json -save saved.json
        picture: {ignore: true}
        writes:
          saved.json: ['[0.6, 0, 0, 0.8]', '[0, 0.6, 0, 0.8]']
        advice: The first rotation is of an entity that spins, and the second of one that rocks. Each is saved as it was opened only if its system starts from edit.Rest.
  - name: editor
    runs:
      - name: the editor, and saving
        size: 640x360
        frames: 3
        flags: -ui=true -select Cairn -save saved.json
        picture: {ignore: true}
        passes: [ui]
        writes:
          saved.json: ['"Cairn"', '"directional_light"', '"point_light"', '"spot_light"', '"rock"', '"spin"', '"backdrop"', '"view"']
        advice: The layer's Record makes the pass. Only what is registered gets saved, and each placement's entity needs its name.
    tests:
      - name: picking
        files: [app_test.go, pick_test.go]
