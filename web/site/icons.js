import flip from "lucide-static/icons/arrow-down-up.svg";
import review from "lucide-static/icons/chart-spline.svg";
import done from "lucide-static/icons/check.svg";
import first from "lucide-static/icons/chevron-first.svg";
import last from "lucide-static/icons/chevron-last.svg";
import back from "lucide-static/icons/chevron-left.svg";
import next from "lucide-static/icons/chevron-right.svg";
import promote from "lucide-static/icons/chevron-up.svg";
import deeper from "lucide-static/icons/chevrons-down.svg";
import main from "lucide-static/icons/chevrons-up.svg";
import paste from "lucide-static/icons/clipboard-paste.svg";
import copy from "lucide-static/icons/copy.svg";
import mate from "lucide-static/icons/crosshair.svg";
import save from "lucide-static/icons/download.svg";
import more from "lucide-static/icons/ellipsis.svg";
import erase from "lucide-static/icons/eraser.svg";
import fresh from "lucide-static/icons/file-plus-2.svg";
import resign from "lucide-static/icons/flag.svg";
import open from "lucide-static/icons/folder-open.svg";
import hint from "lucide-static/icons/lightbulb.svg";
import add from "lucide-static/icons/list-plus.svg";
import analysis from "lucide-static/icons/microscope.svg";
import setup from "lucide-static/icons/pencil-ruler.svg";
import hand from "lucide-static/icons/pointer.svg";
import settings from "lucide-static/icons/settings.svg";
import stop from "lucide-static/icons/square.svg";
import play from "lucide-static/icons/swords.svg";
import remove from "lucide-static/icons/trash-2.svg";
import undo from "lucide-static/icons/undo-2.svg";
import close from "lucide-static/icons/x.svg";

export const ICONS = {
  add,
  analysis,
  back,
  close,
  copy,
  deeper,
  remove,
  done,
  erase,
  first,
  flip,
  hand,
  hint,
  last,
  main,
  mate,
  more,
  fresh,
  next,
  open,
  paste,
  play,
  promote,
  resign,
  review,
  save,
  settings,
  setup,
  stop,
  undo,
};
