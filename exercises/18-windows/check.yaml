version: 1
every_run:
  size: 160x90
  flags: -scene yard.json -off gi,fog,ssao,voxels,particles,pbr,lamps,lod,physics
stages:
  - name: windows
    runs:
      - name: three windows of two scenes
        camera: -4.4,2,2.8,10,-15
        flags: -open view,scene -window 2 -fly 20
        stats: {windows_opened: same, turns: same, scene_updates: same, window_3_frames: same}
        advice: Each scene is updated once a turn. The second view has a camera of its own, which stays behind when the player's flies off.
    tests:
      - name: each window keeps the rate of its own display
        files: [windows/pacing_test.go]
        advice: A window is due at the next multiple of its refresh interval, and the pacer sleeps until the earliest window is due.
  - name: turntable
    runs:
      - name: the table on the turntable
        flags: -window 2 -select Table
        stats: {mesh_uploads: same}
        advice: If the table is too small or off centre, look at measure and stand. The copy must use the mesh that is already loaded.
  - name: screens
    runs:
      - name: a split window with a monitor
        flags: -split
        passes: [monitors, split]
        stats: {monitor_pictures: same}
        advice: Try it without -split. The monitor should be as bright as the yard, and is drawn only when a picture is due.
    tests:
      - name: a monitor is drawn when it is due and seen, and survives editing
        files: [screens/screens_test.go]
        match: DueAndSeen|PreviousPicture|SurvivesEditing
