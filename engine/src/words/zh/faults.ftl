## 局面、着法和棋谱为何有误。英文在各错误类型自身，所以没有对应的英文文件。

fen-bad = 局面有误：{ $why }
fen-fields = FEN 应有 2 至 6 段，先写棋盘，再写轮到哪方；这里有 { $found } 段
fen-rows = 棋盘有 { $found } 行，应为 { $expected } 行
fen-row = 棋盘第 { $row } 行有 { $found } 个位置，应为 { $expected } 个
fen-piece = “{ $text }”不是棋子
fen-side = 走棋方写作“{ $text }”，应为 w、r 或 b
fen-field = “{ $text }”不是{ $expected }
fen-an-en-passant-square = 吃过路兵的格子
fen-a-list-of-castling-rights = 易位权
fen-no-king = { $side }没有{ $piece }
fen-too-many = { $side }的{ $piece }多于规则所允许的数目
fen-pawns-and-promoted-pieces = 兵和升变棋子
fen-misplaced = { $side }的{ $piece }不可能走到 { $at }
fen-in-check = { $game ->
    [chess] { $side }正被将军，却不轮到{ $side }走
   *[xiangqi] { $side }正被将军（或将帅照面），却不轮到{ $side }走
}

move-unread = “{ $text }”不是着法
move-illegal = “{ $text }”不合走法
move-several = “{ $text }”可指不止一步棋
move-refused = { $what }：{ $why }
move-which = 请指明哪个棋子，或写出起止两个位置
move-letters = 棋子须用英文字母表示（{ $detail }）
move-promotion = 须写明升变为何种棋子
move-no-piece = { $side }在 { $detail } 没有棋子
move-in-check = { $side }正被将军，须先应将
move-cannot = { $detail }不能这样走，或走后{ move-exposes }
move-no-castling = { $side }现在不能向这一侧易位
move-no-such-piece = { $side }没有能这样走的棋子，或走后{ move-exposes }
move-exposes = { $game ->
    [chess] 己方的王被将军
   *[xiangqi] 被将军、将帅照面
}

record-bad = 第 { $number } 局{ $line ->
    [0] {""}
   *[other] ，第 { $line } 行
}{ $round ->
    [0] {""}
   *[other] ，第 { $round } 回合
}{ $variation ->
    [yes] （变着）
   *[no] {""}
}：{ $warning ->
    [yes] 提醒：
   *[no] {""}
}{ $fault }
record-other-side = “{ $text }”是另一方的着法，前面漏了一步
record-variant = 棋种为“{ $text }”，既不是象棋，也不是国际象棋
record-too-long = 一局棋最多 { $plies } 步
record-misnumbered = 回合数应为“{ $due }”，却是“{ $found }”，着法可能有遗漏或次序有误
record-no-move = 第 { $round } 回合只有文字，没有着法
record-lone-word = “{ $text }”被当作注释；若是着法或棋子，须用英文字母
record-played = “{ $text }”夹在句子中，已当作实战着法，但其后没有回合数可以印证
record-not-played = “{ $text }”夹在句子中，未当作实战着法，但其后没有回合数可以印证

## 以下各条以其英文原文为消息名。

record-a-null-move-cannot-be-made-in-check = 被将军时不能停着
record-a-comment-is-not-closed = 注释的括号没有闭合
record-a-variation-is-not-closed = 变着的括号没有闭合
record-a-variation-has-no-move-to-replace = 变着之前没有可替换的着法
record-a-parenthesis-closes-no-variation = 多了一个右括号
record-these-moves-have-no-game-to-belong-to = 这些着法不属于任何一局
record-the-record-is-cut-short = 棋谱不完整
record-the-xqf-file-is-damaged-or-cut-short = XQF 文件已损坏或不完整
record-two-pieces-are-set-up-on-one-square = 两个棋子摆在同一位置
record-some-text-before-this-is-not-in-the-named-encoding = 此前有文字不符合所指定的编码

## 文件和开局库。未列出的原因保留英文。

file-bad = 无法{ $verb ->
    [write] 写入
    [add-to] 追加到
   *[read] 读取
} { $file }：{ $why }
file-entity-not-found = 没有这个文件或文件夹
file-permission-denied = 没有权限
file-is-a-directory = 这是一个文件夹
file-no-storage-space = 磁盘已满
file-it-is-also-an-input-which-would-be-lost-choose-another-name = 它同时是输入文件，会被覆盖；请换一个文件名
book-this-is-not-an-opening-book-of-a-known-kind-or-it-is-damaged = 这不是能识别的开局库，或已损坏
book-the-book-is-damaged-or-cut-short = 开局库已损坏或不完整

## 局面文件。

line-bad = 第 { $line } 行：{ $why }
line-skipped-as-a-title = 当作标题略过
line-there-is-no-position-at-the-start-of-this-line = 行首不是局面
line-a-quote-is-not-closed = 引号没有闭合
