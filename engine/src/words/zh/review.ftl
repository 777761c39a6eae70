## 复盘。注释里既有评语名称，又有 review-better 的文字，即视为已复盘过。

mark-inaccuracy = 软着
mark-mistake = 错着
mark-blunder = 漏着
mark-missed-win = 错失胜机
mark-thrown-win = 走丢例胜

review-mark = { $mark }（{ $before } → { $after }）。
review-losing = 这是本局的败着。
review-punishment = 反击：{ $line }。
review-better = 应改走{ $move }。
review-only-move = 唯一的正着。

review-title = 两仪复盘
review-player = { $side }：{ $figures }。
review-accuracy = 准确率{ $percent }%
review-faultless = 没有失误
review-count-inaccuracy = 软着{ $count }步
review-count-mistake = 错着{ $count }步
review-count-blunder = 漏着{ $count }步
review-count-missed-win = 错失胜机{ $count }次
review-count-thrown-win = 走丢例胜{ $count }次
review-count-only-move = 走出唯一正着{ $count }步
review-lost-by = 败着：第{ $number }回合{ $side }{ $move }。
review-progress = 第 { $number } 局
review-only-pgn = 复盘只写成 PGN；可再用 liangyi convert 转成 XQF 或东萍格式
