[M2] (sparselife)
#R B36/S23:T12,10
#G 7
#N Crème "brûlée": [code]3o![/code]
#O A. N. Author
#C [quote]x = 3, y = 1[/quote] ```2o!```
#C ---
#C #1 * & > Name: none
$$$$$$.......*$
$$$$$$$**$
......**$
*$
4 1 2 3 4
