version: 1
title: A loop misses some of its entities
symptom: >
  This copy has a new system, in contest.go. It lines up eight crates, and after two seconds it should remove all but
  the largest. Four crates are left instead. The fault is not in that file, and your fix should make any such loop safe.
picture: {flags: "-camera 2.9,0.8,0.6,180,14 -frames 125"}
hints:
  - Print each size that keepLargest sees. How many times does its loop run?
  - When a row is removed, the table moves its last row into the gap. What if the gap is in a row that the loop has passed?
  - Spawn only queues a request, which ApplyQueues performs while no system is running. Make Remove work in the same way. Which of the two queues should be applied first?
answer: >
  Remove destroyed its entity at once. The table then moved its last row into a place that the loop had already passed,
  so the loop never saw that row. Queue the removals, and apply them after the spawns, so that an entity that is spawned
  and removed in the same step is removed too.
check:
  tests:
    - name: the queues
      files: [queues_test.go]
