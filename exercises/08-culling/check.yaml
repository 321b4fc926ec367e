version: 1
every_run:
  frames: 3
  picture: {levels: 8, area: 0.25}
stages:
  - name: frustum
    runs:
      - name: a street, culled by the frustum alone
        flags: -demo city -count 2500 -off occlusion
        stats: {visible_instances: within 10%, survivors_cascade0: at most 400%}
        advice: The picture should be step 07's, from a fraction of its instances. If shadows are missing, look at the cascades' planes.
  - name: occlusion
    runs:
      - name: the first frame
        frames: 1
        advice: Nothing was visible a frame ago, so the late phase must draw it all.
      - name: a street, with occlusion
        size: 317x179
        flags: -demo city -count 2500 -off shadows
        stats: {visible_instances: at most 150%, survivors_late: same}
        passes: [cull, pyramid]
        advice: The buildings should hide most of the props, and once the camera has been still for a frame the late phase should find nothing new.
  - name: clusters
    runs:
      - name: a thousand lights
        flags: -lights 1000 -off shadows
        passes: [clusters]
        advice: Square edges mean that a light is missing from a cluster that it reaches.
