version: 1
title: Dragging one light changes eight
symptom: >
  This copy has a new panel, Lights, with a row for each point light. Drag the intensity of one Flame, and
  every Flame changes with it. So do the three Wisps. ImGui frames the rows in red, and has something to say.
hints:
  - Rename one flame with F2, and try its row again.
  - ImGui keeps no widgets. It knows which one is being dragged by an id, which is a hash of the label. See lightspanel.go.
  - imgui.PushIDStr mixes a string into the ids of all the widgets up to the next imgui.PopID. What has each entity that no other has?
answer: >
  Rows with one label had one id, so each of them took itself for the one being dragged. Names need not be unique.
  Push the entity's id around each row.
check:
  tests:
    - name: each row edits one light
      files: [app_test.go, ids_test.go]
