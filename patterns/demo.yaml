# Guy's glider and Conway's lightweight spaceship on a torus.
name: Demo
author: Richard K. Guy and John Conway, 1970
width: 30
height: 15
initialLiveCells:
  - [1, 0]
  - [2, 1]
  - [0, 2]
  - [1, 2]
  - [2, 2]
  - [10, 2]
  - [11, 2]
  - [12, 2]
  - [13, 2]
  - [9, 3]
  - [13, 3]
  - [13, 4]
  - [9, 5]
  - [12, 5]
