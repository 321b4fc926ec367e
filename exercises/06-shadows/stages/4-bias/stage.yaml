version: 1
take:
    - shadowpass.go
