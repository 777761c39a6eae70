## 两种棋的用语。每条消息都可用 $game 区分棋种。

between-items = ，
between-sentences = {""}
because = { $what }：{ $why }

side-first = { $game ->
    [chess] 白方
   *[xiangqi] 红方
}
side-second = 黑方

piece-king = { $game ->
    [chess] 王
   *[xiangqi] { $side ->
       *[first] 帅
        [second] 将
    }
}
piece-queen = 后
piece-rook = 车
piece-bishop = 象
piece-knight = 马
piece-horse = 马
piece-cannon = 炮
piece-elephant = { $side ->
   *[first] 相
    [second] 象
}
piece-advisor = { $side ->
   *[first] 仕
    [second] 士
}
piece-pawn = { $game ->
    [chess] 兵
   *[xiangqi] { $side ->
       *[first] 兵
        [second] 卒
    }
}

ending-win = { $loser }{ $name ->
    [checkmate] 被
    [stalemate] 被
   *[other] {""}
}{ $reason }，{ $side }胜
ending-draw = { $reason }，和棋

## 终局的原因，以其英文名称为消息名。

reason-checkmate = { $game ->
    [chess] 将杀
   *[xiangqi] 将死
}
reason-stalemate = { $game ->
    [chess] 逼和
   *[xiangqi] 困毙
}
reason-repetition = { $game ->
    [chess] 三次重复局面
   *[xiangqi] 双方不变
}
reason-move-limit = { $game ->
    [chess] 五十回合规则
   *[xiangqi] 自然限着
}
reason-insufficient-material = 双方均无取胜子力
reason-perpetual-check = 长将
reason-perpetual-chase = 长捉
reason-perpetual-attack = 长打
reason-resignation = 认输
reason-agreement = 双方同意

## 走棋一方的分数。

score-mate = { $winning ->
    [yes] { $moves }步杀
   *[no] { $moves }步被杀
}
score-forfeit = { $winning ->
    [yes] { $moves }步判胜
   *[no] { $moves }步判负
}

## 对双方而言的形势。

advantage-level = 均势
advantage-first = { $game ->
    [chess] 白优{ $pawns }
   *[xiangqi] 红优{ $pawns }
}
advantage-second = 黑优{ $pawns }
advantage-mate = { $moves ->
    [0] { $side }胜
   *[other] { $side }{ $moves }步杀
}
advantage-forfeit = { $side }按棋例可判胜
advantage-table = { $side }例胜

## 让子与让先。

handicap-two-moves = 让两先
handicap-three-moves = 让三先
handicap-pawn = 让单兵
handicap-horse = 让单马
handicap-knight = 让单马
handicap-cannon = 让单炮
handicap-two-horses = 让双马
handicap-nine-pieces = 让九子
handicap-rook = 让单车
handicap-queen = 让后
