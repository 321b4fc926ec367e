version: 1
title: Delete one thing, and another goes wrong
symptom: >
  Select one crate after another in the editor, or delete one and move the next. Soon the wrong crate moves or
  vanishes, or the program stops with an index out of range.
hints:
  - Selecting an entity destroys its instance and makes another, so both troubles begin with a removal.
  - Remove fills the gap with the batch's last instance. Somebody holds an id for that one. What does it point at now?
answer: >
  The instance that fills a gap has a new index, and its entry in places must follow it. That is what owners is for.
check:
  tests:
    - name: instances stay where their ids say
      files: [handles_test.go]
