version: 1
take:
    - main.go
    - pilgrimage/game.go
    - pilgrimage/parts.go
    - pilgrimage/player.go
    - pilgrimage/sounds.go
