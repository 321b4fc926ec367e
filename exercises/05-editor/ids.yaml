version: 1
title: Dragging one light changes eight
symptom: >
  This copy has a new panel, Lights, with a row for each point light. If you drag the intensity of one Flame, every
  Flame changes with it. The three Wisps do the same. ImGui also outlines the rows in red and shows a warning.
hints:
  - Rename one flame with F2, and try its row again.
  - ImGui keeps no widgets. It knows which one is being dragged by an id, which is a hash of the label. See lightspanel.go.
  - imgui.PushIDStr mixes a string into the ids of all the widgets up to the next imgui.PopID. What is unique to each entity?
answer: >
  Rows with the same label had the same id, so ImGui treated each of them as the row that was being dragged. Names need
  not be unique, but entity ids are. Call imgui.PushIDStr with the entity's id before each row, and imgui.PopID after
  it.
check:
  tests:
    - name: each row edits one light
      files: [app_test.go, ids_test.go]
