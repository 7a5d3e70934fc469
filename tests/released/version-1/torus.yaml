# [quote]x = 3, y = 1[/quote] ```2o!```
# ---
# #1 * & > Name: none
name: "Crème \"brûlée\": [code]3o![/code]"
author: "A. N. Author"
rule: B36/S23
topology: torus
width: 12
height: 10
generation: 7
initialLiveCells:
  - [5, 4]
  - [6, 5]
  - [7, 5]
  - [4, 6]
  - [5, 6]
  - [6, 6]
