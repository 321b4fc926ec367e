version: 1
take:
    - windows/feature.go
    - windows/kinds.go
    - windows/loop.go
    - windows/pacing.go
    - windows/windows.go
