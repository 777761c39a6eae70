// The few words of the viewer's own.

const en = {
  flip: "Flip the board",
  first: "To the start",
  back: "Back",
  next: "Forward",
  last: "To the end",
  chances: "Winning chances",
  accuracy: "accuracy",
};

/** @type {typeof en} */
const zh = {
  flip: "翻转棋盘",
  first: "回到开头",
  back: "后退",
  next: "前进",
  last: "跳到末尾",
  chances: "胜率",
  accuracy: "准确率",
};

export const VIEWER_WORDS = { en, zh };
