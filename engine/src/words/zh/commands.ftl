## 各命令共用。

cannot-read = 无法读取 { $file }
no-game = { $file }：其中没有棋谱
faults-reported = 以上共 { $count } 处问题，其余内容均已读取
no-position = { $file } 中没有可用的局面
holds-games = { $file } 是棋谱，不是局面文件；可用 liangyi convert --to epd 列出其中的局面
lines-skipped = { $file }：略过了 { $count } 个有误的行
none-fits = 读了 { $count } 局，没有一局符合条件
undated = 有 { $count } 局缺少日期或日期不够确切，未选入
progress = { $done }，还需 { $time }
fen-of-other-game = 这个 FEN 属于 { $shown }，--game 却指定了 { $said }
file-and-fen = { $file } 自带局面，不能再用 --fen
game-is-over = 棋局已结束：{ $reason }
bad-move-number = 第 { $number } 步

## analyze

analyze-effort = 深度 { $depth }，{ $nodes } 个节点，{ $seconds } 秒

## solve。$mate 是前两条之一。

solve-mate = 杀
solve-by-checks = 连将杀
solve-shortest = { $moves }步{ $mate }，已是最快
solve-some = { $moves }步{ $mate }，未证明是最快
solve-none = 没有{ $mate }法
solve-none-within = { $moves }步之内没有{ $mate }法
solve-open = 未能证明
solve-open-beyond = 未能证明：即使有{ $mate }法，也多于{ $moves }步
solve-effort = { $answer }（{ $nodes } 个节点，{ $seconds } 秒）
solve-totals = 有杀 { $mates } 题，无杀 { $none } 题，未能证明 { $open } 题

## book

book-built = { $file }：收入 { $games } 局，{ $positions } 个局面，{ $moves } 步着法
book-verified = 去掉漏着 { $count } 步
book-learned = { $file }：已学习 { $count } 局
book-not-learned = 另有 { $count } 局没有结果，未学习
probe-nothing = 开局库里没有这个局面的着法
probe-move = 着法
probe-share = 占比
probe-weight = 权重
probe-games = 局数
probe-wins = 胜
probe-draws = 和
probe-losses = 负
probe-score = { $side }得分率
