version: 1
title: A loop misses some of its entities
symptom: >
  This copy has a new system, in contest.go. It lines up eight crates, and after two seconds removes all but the
  largest. Four are left. The fault is not in that file, and the mend should
  make any such loop safe.
hints:
  - Print each size that keepLargest sees. How many turns does its loop take?
  - A table stays dense by moving its last row into any gap. What if the gap is in a row that the loop has passed?
  - Spawn only asks, and ApplyQueues acts later, while no system is running. Does Remove? When it does, think which of the two queues goes first.
answer: >
  Remove destroyed its entity at once. The table filled the gap with its last row, behind the loop, which so never saw it.
  Queue the removals, and apply them after the spawns, so that what is spawned and removed in one step goes too.
check:
  tests:
    - name: the queues
      files: [queues_test.go]
