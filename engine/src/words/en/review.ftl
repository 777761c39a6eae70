## Reviews. A record that has a mark's name and the end of review-better has been reviewed before.

mark-inaccuracy = Inaccuracy
mark-mistake = Mistake
mark-blunder = Blunder
mark-missed-win = Missed win
mark-thrown-win = Theoretical win thrown away

review-mark = { $mark } ({ $before } to { $after }).
review-losing = This move lost the game.
review-punishment = It allows { $line }.
review-better = { $move } was better.
review-only-move = The only good move.

review-title = Liangyi's review.
review-player = { $side }: { $figures }.
review-accuracy = accuracy { $percent }%
review-faultless = no mistakes
review-count-inaccuracy = { $count ->
    [one] { $count } inaccuracy
   *[other] { $count } inaccuracies
}
review-count-mistake = { $count ->
    [one] { $count } mistake
   *[other] { $count } mistakes
}
review-count-blunder = { $count ->
    [one] { $count } blunder
   *[other] { $count } blunders
}
review-count-missed-win = { $count ->
    [one] { $count } missed win
   *[other] { $count } missed wins
}
review-count-thrown-win = { $count ->
    [one] { $count } theoretical win thrown away
   *[other] { $count } theoretical wins thrown away
}
review-count-only-move = { $count ->
    [one] { $count } only move found
   *[other] { $count } only moves found
}
review-lost-by = { $side } lost the game with { $move }, at move { $number }.
review-progress = game { $number }
review-only-pgn = a review is written as PGN; `liangyi convert` turns that into XQF or DhtmlXQ
