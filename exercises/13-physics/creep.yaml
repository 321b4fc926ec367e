version: 1
title: Things creep, fidget and never sleep
symptom: >
  The stacks never turn green in the colliders view, and a falling crate drifts down at a crawl.
  Far from the origin, slow things do not move at all.
flags: -play -drop 20 -view colliders
picture: {flags: "-camera 0,3,8,0,0 -frames 45 -off gi,ssao,fog,shadows,voxels"}
hints:
  - Bullet is told that each moving body has been picked up and put down again, in every step. Who tells it? See syncBody in bodies/links.go.
  - syncBody calls teleport when the entity's transform is not the one in its link. Who else writes that transform, and what must it do to the link?
answer: >
  blendPose moved the entity and did not record the new transform in l.local. So the next step mistook our own rounded copy
  for an edit by the user, teleported the body there and reset its velocity. Write the same transform to the link and to the entity.
check:
  tests:
    - name: far from the origin
      files: [bodies/stage_test.go, bodies/physics_test.go]
      match: AFarBody
