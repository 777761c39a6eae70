## 循环中各着的性质及其依据。

label-check = 将
label-mate-threat = 杀
label-chase = 捉
label-exchange = 兑
label-offer = 献
label-block = 拦
label-follow = 跟
label-idle = 闲

piece-on = { $side }{ $file }路{ $piece }
why-with-line = { $why }，接下来可走：{ $line }
why-check = 照将
why-mate-threat = 要杀
why-chase = 捉{ $target }
why-joint-chase = 联合捉{ $target }
why-exchange = 邀兑{ $target }
why-offer = 送给{ $target }吃
why-block = 阻拦{ $target }，但不攻击它
why-follow = 跟住{ $target }，但不构成新的捉
why-idle = 没有棋例所称的将、杀、捉

## 裁决的理由。$rules 为 asian、computer 或 cxa。

ground = 按{ $rules ->
    [cxa] 《象棋竞赛规则（2020）》
    [computer] 电脑规则
   *[asian] 亚洲规则
}：{ $why }
ground-offence = { $rules ->
    [cxa] 步步是将、杀或捉（禁止着法）
   *[other] 步步捉同一个子
}
ground-one-checks = { $loser }长将而{ $winner }不是，应由{ $loser }变着，不变作负。
ground-both-check = 双方都是长将，不变作和。
ground-one-forbidden = { $loser }{ ground-offence }，{ $winner }不是，应由{ $loser }变着，不变作负。
ground-neither-forbidden = 双方都是允许着法（{ $rules ->
    [cxa] 各有至少一步不是将、杀、捉
    [computer] 都不是长将，也不是在无将的循环中长捉同一个子
   *[other] 都不是长将，也不是长捉同一个子
}），不变作和。
ground-both-forbidden = 双方都{ ground-offence }，轻重相同，不变作和。
ground-joint-chase = 双方都{ ground-offence }，但只有{ $winner }含联合捉子，应由{ $loser }变着，不变作负。
ground-pinned-rook = 双方都是长捉，但{ $loser }捉的是被马牵制的车，应由{ $loser }变着，不变作负。

## judge

judge-ended = { $verdict }
judge-ongoing = 棋局未结束，轮到{ $side }走
judge-earlier = { $reason }（全谱 { $plies } 步，至第 { $ply } 步已可判定）
judge-if-repeated = 这个局面已出现两次。若照此再循环一次：{ $verdict }。
judge-no-loop = { $game ->
    [chess] 只有象棋的循环着法才区分性质。
   *[xiangqi] 这个局面没有重复出现，所以没有循环着法可分析。
}
