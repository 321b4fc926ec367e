# The flags that "go run ./internal/cmd/lessons card NN" gives a step, after -size 1280x720 -frames 3 -ui=false.
00-vulkan: -frames 40
01-camera: -camera 11,13,14,-38,-36
02-lights: -camera 0.6,4.4,3,-11,-50
03-scene: -camera 3.9,1.5,2.6,44,-15
04-assets: -model common/courtyard/files/pilgrim.glb -camera -1.9,1.7,3.4,32,3
05-editor: -ui=true -select Cairn -size 1120x630
06-shadows: -view cascades -camera -4,4.5,7,30,-30
07-deferred: -demo field -count 20000 -frames 2
08-culling: -demo city -count 10000 -frames 2
09-post: -view ssao -frames 2
10-atmosphere: -sun -57,8.5 -camera 5,1.5,3,-60,4 -size 960x540
11-animation: -demo crowd -count 2500 -camera 5,4,13,-21,-17 -size 960x540 -frames 2
12-voxels: -camera 45,38,60,-32,-12 -size 960x540 -distance 1024
13-physics: -drop 60 -view colliders -frames 90 -size 640x360
14-effects: -demo fountains -count 90000 -camera 5,3.5,7,-36,-10 -frames 50 -size 640x360
15-detail: -scene out/scenes/dense.json -view lod -off shadows,gi,fog,ssao -frames 2 # "cairn bench -scenes out/scenes" writes the scene.
16-materials: -scene exercises/16-materials/fixtures/layers.json -frames 2
17-lamps: -sun 0,-20 -camera 0,7,6,0,-50 -frames 2 -size 960x540
18-windows: -split -frames 2 -size 960x540
19-game: -level 1 -frames 2 -size 960x540
