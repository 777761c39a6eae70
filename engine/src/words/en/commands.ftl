## What the commands share.

cannot-read = cannot read { $file }
no-game = { $file }: no game was found
faults-reported = { $count ->
    [one] { $count } fault was
   *[other] { $count } faults were
} reported; everything else was read
no-position = { $file } has no position that can be used
holds-games = { $file } holds games, not positions; `liangyi convert --to epd` lists their positions
lines-skipped = { $file }: { $count ->
    [one] { $count } bad line was
   *[other] { $count } bad lines were
} skipped
none-fits = no game fits the filter, of { $count } read
undated = left out { $count ->
    [one] { $count } game
   *[other] { $count } games
} whose date is missing, or too vague for the range
progress = { $done }, { $time } left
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

## book

book-built = { $file }: { $games } games read, { $positions } positions, { $moves } moves
book-verified = { $count } blunders left out
book-learned = { $file }: learned from { $count } games
book-not-learned = and not from { $count } with no result
probe-nothing = the book has no move here
probe-move = Move
probe-share = Share
probe-weight = Weight
probe-games = Games
probe-wins = Won
probe-draws = Drawn
probe-losses = Lost
probe-score = { $side }'s score
