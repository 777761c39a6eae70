## play

play-help =
    A move may be in any notation: e2e4, Nf3, O-O, e7e8q; h2e2, C2.5, or Chinese.
    {"  "}moves       list the legal moves      hint        suggest one
    {"  "}undo        take back your move       go          let the computer play this side
    {"  "}flip        turn the board            board       show it again
    {"  "}new [GAME]  start again               fen [FEN]   show or set the position
    {"  "}save FILE   write the game as PGN     load FILE   take up a saved game
    {"  "}level [N]   0 to 20, random, alphabeta or ordered
    {"  "}handicap [NAME]   list the handicaps, or start again with one
    {"  "}draw        offer a draw              resign      give up
    {"  "}quit        leave

## What may be typed for each command. The words of every language are understood in all.

command-help = help ?
command-board = board
command-flip = flip
command-fen = fen
command-new = new
command-handicap = handicap odds
command-level = level
command-save = save
command-load = load
command-undo = undo
command-moves = moves
command-hint = hint
command-go = go
command-draw = draw
command-resign = resign
command-quit = quit exit q
game-xiangqi = xiangqi
game-chess = chess

play-you = { $side }: you.
play-computer = { $side }: the computer, { $opponent }.
play-invitation = Type a move such as { $game ->
    [chess] e2e4 or Nf3
   *[xiangqi] h2e2 or C2.5
}, or help.
play-prompt-over = game over
play-over = The game is over. Try new, undo, save or quit.
play-takes = The computer takes { $side }.
play-level = The computer plays as { $opponent }.
play-bad-level = '{ $text }' is not a level: expected 0 to { $most }, random, alphabeta or ordered
play-bad-game = '{ $text }' is not a game: expected xiangqi or chess
opponent-level = level { $level } of { $most }
opponent-random = random
opponent-alphabeta = alphabeta
opponent-ordered = ordered

play-move = { $side } plays { $move }: { $why }
play-hint = Try { $move }: { $why }
play-from-book = from the book
play-at-random = at random
play-searched = score { $score }, depth { $depth }, { $nodes } nodes
play-check = Check!
play-illegal = { $why }. Try moves.
play-unknown = '{ $text }' is neither a move nor a command. Try help.
play-no-undo = There is no move to take back.
play-declined = The computer declines the draw.

play-handicap = { $side } gives { $handicap }.
play-handicaps = The handicaps are { $names }.
play-handicap-for-red = Only Red can be given moves, so the computer must not play Red.
play-free-move = A free move may not capture, check or cross the river.
play-passes = { $side } lets Red move again.

play-needs-file = { $command } needs the name of a file
play-cannot-save = cannot save in { $file }
play-cannot-load = cannot load { $file }
play-no-game = it has no game
play-saved = Saved in { $file }.
play-saved-after = Saved in { $file }, after the games that it had.
play-ended-before = The game ended { $result }, but you may play on.
play-learned = { $file } has learned from the game.
play-player = Player
play-engine = Liangyi, { $opponent }
