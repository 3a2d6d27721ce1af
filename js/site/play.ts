// The front page: a board, as large as the window allows.

import { renderGame } from "../src/game/game";
import { showLoading } from "./loading";
import { Model } from "./model";
import { find, followSystemTheme, SITE } from "./page";
import { Python } from "./python";

function play(): void {
  const python = new Python("play", {
    onNoStorage: () => find("#no-storage").removeAttribute("hidden"),
    onCrash(cause) {
      showLoading("failed", `Python has stopped: ${cause}`);
      find("#loading button").onclick = () => location.reload();
    },
  });
  const board = find("#board");
  const model = new Model(SITE.game, board.clientHeight, (message) => python.call("answer", message));
  new ResizeObserver(() => model.resize(board.clientHeight)).observe(board);
  model.render(board, renderGame);
  keepCentred(board);
}

/** A style sheet would centre the frame anew for each message under it, and move the cells from under the pointer. */
function keepCentred(room: HTMLElement): void {
  const [frame, cells] = [find("#board [role=group]"), find("#board [role=grid]")];
  const observer = new ResizeObserver(() => {
    frame.style.marginTop = `${Math.max(room.clientHeight - frame.offsetHeight, 0) >> 1}px`;
  });
  for (const each of [room, cells]) observer.observe(each);
}

followSystemTheme();
// A notebook's name in the address, as JupyterLite takes it on its own front page.
if (new URLSearchParams(location.search).has("path")) location.replace(`notebooks/index.html${location.search}`);
else play();
