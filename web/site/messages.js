// The page's own words. What is said about rules, records and reviews comes from the engine.

import { VIEWER_WORDS } from "#viewer/words.js";

/** @import { Game } from "#viewer/tree.js" */

/** @param {string} language @param {number} number */
function compact(language, number) {
  return number.toLocaleString(language, { notation: "compact", maximumSignificantDigits: 3 });
}

/**
 * @param {Record<Game, string[]>} sides
 * @param {Record<Game, Record<string, string>>} kinds
 * @param {string} gap
 * @returns {(game: Game, letter: string) => string}
 */
function pieceNames(sides, kinds, gap) {
  return (game, letter) =>
    sides[game][letter < "a" ? 0 : 1] + gap + kinds[game][letter.toUpperCase()];
}

const SIDES = { xiangqi: ["Red", "Black"], chess: ["White", "Black"] };
const KINDS = {
  xiangqi: {
    K: "general",
    A: "advisor",
    B: "elephant",
    N: "horse",
    R: "chariot",
    C: "cannon",
    P: "soldier",
  },
  chess: { K: "king", Q: "queen", R: "rook", B: "bishop", N: "knight", P: "pawn" },
};

const en = {
  ...VIEWER_WORDS.en,
  game: "Game",
  games: { xiangqi: "Xiangqi", chess: "Chess" },
  sides: SIDES,
  piece: pieceNames(SIDES, KINDS, " "),
  tabs: { analysis: "Analyse", review: "Review", play: "Play", mate: "Mate" },
  newBoard: "New",
  open: "Open",
  setUp: "Set up",
  save: "Save",
  settings: "Settings",
  close: "Close",
  cancel: "Cancel",
  done: "Done",
  stop: "Stop",
  undo: "Undo",

  thisMove: "This move",
  noMoves: "Move a piece, or open a game. You can also paste one, or drop a file here.",
  promote: "Promote the variation",
  makeMain: "Make it the main line",
  deleteMove: "Delete from here",
  comment: "Comment",
  typeMove: "Type the next move",
  promoteTo: "Promote to",
  deleted: "The moves were deleted.",
  replaced: "The last game was replaced.",

  engine: "Engine",
  loading: "Loading the engine…",
  lineCount: "Number of lines",
  lines: (/** @type {number} */ count) => (count === 1 ? "1 line" : `${count} lines`),
  depth: (/** @type {number} */ depth) => `Depth ${depth}`,
  speed: (/** @type {number} */ speed) => `${compact("en", speed)} nodes/s`,
  nodes: (/** @type {number} */ nodes) => `${compact("en", nodes)} nodes`,
  deeper: "Go deeper",
  addLine: "Add the line to the record",

  startReview: "Review the game",
  reviewAgain: "Review again",
  reviewTime: "Time for each move",
  reviewTimes: ["Quick", "Careful", "Deep"],
  nothingToReview: "Open a game or play one, and the engine will mark where it was won and lost.",

  yourSide: "You play",
  level: "Level",
  strength: ["Beginner", "Casual", "Club", "Expert", "Full strength"],
  handicap: "Odds given",
  noHandicap: "None",
  startGame: "Start a game",
  playFromHere: "Play from here",
  newGame: "New game",
  you: "You",
  opponent: (/** @type {number} */ level) => `Liangyi level ${level}`,
  yourTurn: "Your move",
  thinking: "Thinking…",
  takeBack: "Take back",
  hint: "Hint",
  tryMove: (/** @type {string} */ move) => `Try ${move}`,
  resign: "Resign",
  resigned: "You resigned",

  solveFor: (/** @type {string} */ side) => `Find a mate for ${side}`,
  checksOnly: "By checks only",

  movePieces: "Move pieces",
  erase: "Remove pieces",
  toMove: "To move",
  castling: "Castling",
  clearBoard: "Clear",
  startPosition: "Starting position",

  pasteHere: "Paste a game or a FEN here",
  openText: "Open the text",
  chooseFile: "Choose a file",
  reading: "Reading…",
  gamesRead: (/** @type {number} */ count) => `Reading… ${count} games so far`,
  tooLarge: (/** @type {number} */ limit) => `The file is over the limit of ${limit} MiB.`,
  noGame: "No game could be read.",
  moreFaults: (/** @type {number} */ count) => `… and ${count} more.`,
  openedInSpite: "What could be read is on the board.",
  untitled: "Untitled",
  searchGames: (/** @type {number} */ count) => `Search ${count} games`,
  firstGames: (/** @type {number} */ count) =>
    `These are the first ${count}. Search for the others.`,

  savedWithout: (/** @type {string[]} */ losses) => `Saved, but ${losses.join("; ")}.`,
  saveAs: (/** @type {string} */ format) => `Save as ${format}`,
  copy: (/** @type {string} */ what) => `Copy ${what}`,
  link: "Link",
  copied: "Copied.",
  cannotCopy: "The browser lets only HTTPS pages copy. Select the text and copy it by hand.",
  badLink: (/** @type {string} */ cause) => `The link cannot be opened: ${cause}`,

  language: "Language",
  theme: "Colours",
  automatic: "Automatic",
  light: "Light",
  dark: "Dark",
  notation: "Xiangqi notation",
  rules: "Xiangqi rules",
  /** @type {Record<string, string>} */
  ruleSets: { asian: "Asian (WXF)", cxa: "Chinese (CXA)", computer: "Computer" },
  keys: [
    ["← →", "Back and forward"],
    ["↑ ↓", "Other variations"],
    ["Home End", "Start and end"],
    ["F", "Flip the board"],
    ["E", "Engine on and off"],
    ["M", "This move"],
    ["Delete", "Delete from here"],
  ],
  about: "Everything runs on your device, and your games never leave it.",
  credits: "Credits and licences",

  setAside: "The stored game is damaged, or from a newer version. It was set aside.",
  cannotStore: "The browser will not store this game. Save it before you leave.",
  cannotDownload: "This game's engine could not be downloaded. It needs the network once.",
  cannotStart: (/** @type {string} */ cause) =>
    `The board could not start. It needs the network once, and a browser of 2023 or later. (${cause})`,
};

const CHINESE_SIDES = { xiangqi: ["红方", "黑方"], chess: ["白方", "黑方"] };
const CHINESE_KINDS = {
  xiangqi: { K: "将帅", A: "士", B: "象", N: "马", R: "车", C: "炮", P: "兵卒" },
  chess: { K: "王", Q: "后", R: "车", B: "象", N: "马", P: "兵" },
};

/** @type {typeof en} */
const zh = {
  ...VIEWER_WORDS.zh,
  game: "棋种",
  games: { xiangqi: "象棋", chess: "国际象棋" },
  sides: CHINESE_SIDES,
  piece: pieceNames(CHINESE_SIDES, CHINESE_KINDS, ""),
  tabs: { analysis: "分析", review: "复盘", play: "对弈", mate: "解杀局" },
  newBoard: "新建",
  open: "打开",
  setUp: "摆棋",
  save: "保存",
  settings: "设置",
  close: "关闭",
  cancel: "取消",
  done: "完成",
  stop: "停止",
  undo: "撤销",

  thisMove: "本着操作",
  noMoves: "走一步棋，或打开棋谱。也可以直接粘贴棋谱，或把文件拖到这里。",
  promote: "提升变着",
  makeMain: "设为主线",
  deleteMove: "删除此着及后续",
  comment: "注释",
  typeMove: "输入下一着",
  promoteTo: "升变为",
  deleted: "着法已删除。",
  replaced: "原来的棋谱已被替换。",

  engine: "引擎",
  loading: "正在加载引擎…",
  lineCount: "分析路数",
  lines: (count) => `${count} 路`,
  depth: (depth) => `深度 ${depth}`,
  speed: (speed) => `${compact("zh", speed)}节点/秒`,
  nodes: (nodes) => `${compact("zh", nodes)}节点`,
  deeper: "继续深算",
  addLine: "把这路变化加入棋谱",

  startReview: "开始复盘",
  reviewAgain: "重新复盘",
  reviewTime: "每着用时",
  reviewTimes: ["快速", "仔细", "深入"],
  nothingToReview: "打开棋谱或下一盘棋，引擎会标出胜负的关键之处。",

  yourSide: "我执",
  level: "等级",
  strength: ["初学", "入门", "业余", "高手", "全力"],
  handicap: "电脑让子",
  noHandicap: "不让",
  startGame: "开始对局",
  playFromHere: "从当前局面下",
  newGame: "再来一局",
  you: "我",
  opponent: (level) => `两仪 ${level} 级`,
  yourTurn: "轮到你走",
  thinking: "思考中…",
  takeBack: "悔棋",
  hint: "提示",
  tryMove: (move) => `可以试试 ${move}`,
  resign: "认输",
  resigned: "你已认输",

  solveFor: (side) => `为${side}求杀`,
  checksOnly: "只求连将杀",

  movePieces: "移动棋子",
  erase: "移除棋子",
  toMove: "先走",
  castling: "易位",
  clearBoard: "清空",
  startPosition: "初始局面",

  pasteHere: "在此粘贴棋谱或 FEN",
  openText: "打开文本",
  chooseFile: "选择文件",
  reading: "正在读取…",
  gamesRead: (count) => `正在读取… 已读 ${count} 局`,
  tooLarge: (limit) => `文件超过了 ${limit} MiB 的上限。`,
  noGame: "没有读到任何对局。",
  moreFaults: (count) => `……另有 ${count} 处。`,
  openedInSpite: "能读出的部分已放到棋盘上。",
  untitled: "未命名",
  searchGames: (count) => `在 ${count} 局中搜索`,
  firstGames: (count) => `这里只列出前 ${count} 局，其余请搜索。`,

  savedWithout: (losses) => `已保存，但有内容未能写入：${losses.join("；")}`,
  saveAs: (format) => `保存为 ${format}`,
  copy: (what) => `复制${what}`,
  link: "链接",
  copied: "已复制。",
  cannotCopy: "浏览器只允许 HTTPS 页面复制，请选中文本后手动复制。",
  badLink: (cause) => `无法打开链接：${cause}`,

  language: "语言",
  theme: "配色",
  automatic: "自动",
  light: "浅色",
  dark: "深色",
  notation: "象棋记谱法",
  rules: "象棋规则",
  ruleSets: { asian: "亚洲规则（世象联）", cxa: "中国规则", computer: "电脑规则" },
  keys: [
    ["← →", "后退、前进"],
    ["↑ ↓", "切换变着"],
    ["Home End", "开头、末尾"],
    ["F", "翻转棋盘"],
    ["E", "开关引擎"],
    ["M", "本着操作"],
    ["Delete", "删除此着及后续"],
  ],
  about: "一切计算都在你的设备上进行，棋谱不会上传。",
  credits: "致谢与许可",

  setAside: "保存的棋谱已损坏，或来自更新的版本，已另行存放。",
  cannotStore: "浏览器无法存储这份棋谱，离开前请先保存。",
  cannotDownload: "无法下载这种棋的引擎，首次使用需要联网。",
  cannotStart: (cause) =>
    `棋盘无法启动。首次使用需要联网，并需要 2023 年或更新的浏览器。（${cause}）`,
};

export const MESSAGES = { en, zh };
