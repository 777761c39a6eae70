## What the commands share.

cannot-read = cannot read { $file }
no-game = { $file }: no game was found
faults-reported = { $count ->
    [one] { $count } fault was
   *[other] { $count } faults were
} reported; everything else was read
fen-of-other-game = the FEN is of { $shown }, but --game says { $said }
file-and-fen = { $file } has its own positions, so --fen cannot be used with it
game-is-over = the game is over: { $reason }
bad-move-number = move { $number }

## analyze

analyze-effort = depth { $depth }, { $nodes } nodes, { $seconds } s

## solve. $mate is one of the first two.

solve-mate = mate
solve-by-checks = mate by checks
solve-shortest = { $mate } in { $moves }, the shortest
solve-some = { $mate } in { $moves }, not known to be the shortest
solve-none = no { $mate }
solve-none-within = no { $mate } in { $moves } or fewer
solve-open = not proved
solve-open-beyond = not proved: any { $mate } takes more than { $moves }
solve-effort = { $answer } ({ $nodes } nodes, { $seconds } s)
solve-totals = mate { $mates }, no mate { $none }, not proved { $open }

## book probe

probe-nothing = the book has no move here
probe-move = Move
probe-share = Share
probe-weight = Weight
probe-games = Games
probe-wins = Won
probe-draws = Drawn
probe-losses = Lost
probe-score = { $side }'s score
