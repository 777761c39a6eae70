## play

play-help =
    着法可用任何记法：炮二平五、C2.5、h2e2；国际象棋为 e2e4、Nf3、O-O。
    {"  "}着法        列出所有可走的棋    提示        建议一步棋
    {"  "}悔棋        退回你的上一步      换边        让电脑走这一方
    {"  "}翻转        翻转棋盘            棋盘        再显示一次
    {"  "}新局 [棋种] 重新开始            局面 [FEN]  显示或设置局面
    {"  "}保存 文件   存为 PGN 棋谱       打开 文件   接着棋谱往下走
    {"  "}级别 [N]    0 到 20，或 random、alphabeta、ordered
    {"  "}让子 [名称] 列出各种让法，或按其一重新开始
    {"  "}求和        提议和棋            认输        认输
    {"  "}退出        离开

## 每个命令可输入的词。无论界面是哪种语言，各语言的词都能识别。

command-help = 帮助 幫助 ？
command-board = 棋盘 棋盤
command-flip = 翻转 翻轉
command-fen = 局面
command-new = 新局 重来 重來
command-handicap = 让子 讓子
command-level = 级别 級別 难度 難度
command-save = 保存 存盘 存檔
command-load = 打开 打開 载入 載入
command-undo = 悔棋
command-moves = 着法 著法
command-hint = 提示
command-go = 换边 換邊
command-draw = 求和 提和 和棋
command-resign = 认输 認輸
command-quit = 退出
game-xiangqi = 象棋 中国象棋
game-chess = 国际象棋

play-you = { $side }：你。
play-computer = { $side }：电脑，{ $opponent }。
play-invitation = 请输入着法，如{ $game ->
    [chess] {" "}e2e4 或 Nf3
   *[xiangqi] “炮二平五”或 C2.5
}；输入“帮助”可查看命令。
play-prompt-over = 对局结束
play-over = 对局已结束。可输入“新局”“悔棋”“保存”或“退出”。
play-takes = 电脑改执{ $side }。
play-level = 电脑的水平：{ $opponent }。
play-bad-level = “{ $text }”不是级别：应为 0 到 { $most }，或 random、alphabeta、ordered
play-bad-game = “{ $text }”不是棋种：应为“象棋”或“国际象棋”
opponent-level = { $level } 级（最高 { $most } 级）
opponent-random = 随机走棋
opponent-alphabeta = 朴素的 alpha-beta 搜索
opponent-ordered = 着法排序的 alpha-beta 搜索

play-move = { $side }走 { $move }：{ $why }
play-hint = 可走 { $move }：{ $why }
play-from-book = 出自开局库
play-at-random = 随机选择
play-searched = 分数 { $score }，深度 { $depth }，{ $nodes } 个节点
play-check = 将军！
play-illegal = { $why }。输入“着法”可列出能走的棋。
play-unknown = “{ $text }”既不是着法，也不是命令。可输入“帮助”。
play-no-undo = 没有可悔的棋。
play-declined = 电脑不同意和棋。

play-handicap = { $side }{ $handicap }。
play-handicaps = 让法有：{ $names }。
play-handicap-for-red = 受先的一方执红，所以电脑不能执红。
play-free-move = 受先的着法不得吃子、将军或过河。
play-passes = { $side }让先，红方接着走。

play-needs-file = “{ $command }”之后须写文件名
play-cannot-save = 无法保存到 { $file }
play-cannot-load = 无法打开 { $file }
play-no-game = 其中没有棋谱
play-saved = 已保存到 { $file }。
play-saved-after = 已保存到 { $file }，接在原有棋谱之后。
play-ended-before = 这局棋的结果是 { $result }，不过可以接着走。
play-learned = { $file } 已学习这局棋。
play-player = 棋手
play-engine = 两仪，{ $opponent }
