## The labels of a repetition's moves, and what earns each.

label-check = check
label-mate-threat = mate threat
label-chase = chase
label-exchange = exchange
label-offer = offer
label-block = block
label-follow = follow
label-idle = idle

piece-on = the { $piece } on { $square }
why-with-line = { $why }: { $line }
why-check = gives check
why-mate-threat = threatens mate
why-chase = threatens to win { $target }
why-joint-chase = threatens, with another piece's help, to win { $target }
why-exchange = offers an even trade for { $target }
why-offer = lets { $target } take it
why-block = obstructs { $target } without threatening it
why-follow = attacks { $target }, but makes no new threat that the rules count
why-idle = makes no threat that the rules count

## Why the ruling follows. $rules is asian, computer or cxa.

ground = By { $rules ->
    [cxa] mainland China's rules
    [computer] the computer rules
   *[asian] the Asian rules
}: { $why }
ground-offence = { $rules ->
    [cxa] checks, threatens mate or chases with every move
   *[other] chases one and the same piece with every move
}
ground-one-checks = { $loser } checks with every move and { $winner } does not, so { $loser } must vary or lose.
ground-both-check = Both sides check with every move, so it is a draw.
ground-one-forbidden = { $loser } { ground-offence } and { $winner } does not, so { $loser } must vary or lose.
ground-neither-forbidden = Neither side checks with every move, { $rules ->
    [computer] or, in a loop with no check, { ground-offence }
   *[other] or { ground-offence }
}, so it is a draw.
ground-both-forbidden = Each side { ground-offence }, and neither is more to blame, so it is a draw.
ground-joint-chase = Each side { ground-offence }, but only { $winner } has a joint chase, which is milder. So { $loser } must vary or lose.
ground-pinned-rook = Both sides chase, but { $loser } chases a rook that a horse has pinned, and must vary or lose.

## judge

judge-ended = { $reason }
judge-ongoing = { $side } to move
judge-earlier = { $reason } (after ply { $ply } of { $plies })
judge-if-repeated = The position has stood twice. If the same moves bring it back again: { $verdict }.
judge-no-loop = { $game ->
    [chess] Only Xiangqi's repetitions have labels.
   *[xiangqi] The position has not been repeated, so there are no moves to label.
}
