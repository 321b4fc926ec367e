version: 1
title: Things creep, fidget and never sleep
symptom: >
  The stacks never turn green in the colliders view, and a falling crate drifts down at a crawl.
  Far from the origin, slow things do not move at all.
flags: -play -drop 20 -view colliders
hints:
  - Bullet is told that each moving body has been picked up and put down again, in every step. Who tells it? See follow in bodies/links.go.
  - follow calls place when the entity's transform is not the one in its link. Who else writes that transform, and what must it do to the link?
answer: >
  blendPoses moved the entity and did not note that in the link, so the next step took our own rounded, interpolated copy for the user's
  edit, and wrote it over Bullet's doubles. Data must flow one way, unless somebody else has really moved the thing.
check:
  tests:
    - name: far from the origin
      files: [bodies/stage_test.go, bodies/physics_test.go]
      match: AFarBody
