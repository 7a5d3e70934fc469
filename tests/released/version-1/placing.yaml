# Every key of a config.
name: Placed
author: A. N. Author
comments: [A second comment.]
rule: HighLife
topology: bounded
width: 40
height: 30
generation: 5
initialLiveCells: [[39, 29]]
patterns:
  - {pattern: glider, at: [1, 2], rotate: 90, flip: x}
  - {pattern: xp2_7, at: [10, 10]}
  - {pattern: torus.lif}
