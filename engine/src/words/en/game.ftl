## The words of both games. Every message may ask which $game it is for.

between-items = ,{" "}
between-sentences = {" "}
because = { $what }: { $why }

side-first = { $game ->
    [chess] White
   *[xiangqi] Red
}
side-second = Black

piece-king = king
piece-queen = queen
piece-rook = rook
piece-bishop = bishop
piece-knight = knight
piece-horse = horse
piece-cannon = cannon
piece-elephant = elephant
piece-advisor = advisor
piece-pawn = pawn

ending-win = { $side } wins by { $reason }
ending-draw = Draw by { $reason }

## A score for the side to move.

score-mate = { $winning ->
    [yes] mate { $moves }
   *[no] mate -{ $moves }
}
score-forfeit = { $winning ->
    [yes] forfeit { $moves }
   *[no] forfeit -{ $moves }
}

## A score as it is told to both sides.

advantage-level = 0.00
advantage-first = +{ $pawns }
advantage-second = -{ $pawns }
advantage-mate = { $moves ->
    [0] { $side } has won
   *[other] { $side } mates in { $moves }
}
advantage-forfeit = { $side } wins by the rules on repetition
advantage-table = { $side } wins by the tables

## What the stronger player gives.

handicap-two-moves = two moves
handicap-three-moves = three moves
handicap-pawn = a pawn
handicap-horse = a horse
handicap-knight = a knight
handicap-cannon = a cannon
handicap-two-horses = two horses
handicap-nine-pieces = nine pieces
handicap-rook = a rook
handicap-queen = the queen
