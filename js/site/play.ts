// The front page: a board, as large as the window allows, that opens on the game which was left.

import { renderGame } from "../src/game/game";
import { asBookmark, type Bookmark } from "./bookmark";
import { showLoading } from "./loading";
import { Model, type Update } from "./model";
import { find, followSystemTheme, SITE, showStorage } from "./page";
import { Python } from "./python";
import { firstSnapshot, isPlayers, type Message, Relay } from "./relay";
import { Store } from "./storage";

/** A tab has a bookmark of its own, for a reload. A new tab gets the one of the tab that was last played in. */
const [thisTab, allTabs] = [new Store("sessionStorage"), new Store("localStorage")];
const [BOOKMARK, UNANSWERED] = ["board", "unanswered"];

const sharedBookmark = () => asBookmark(allTabs.readJson(BOOKMARK));
/** Whether the tab that was last played in has this bookmark's game. */
const isShared = ({ game }: Bookmark) => game !== undefined && game.key === sharedBookmark().game?.key;

function play(): void {
  const python = new Python("play", {
    onStorage: showStorage,
    onCrash(cause) {
      showLoading("failed", `Python has stopped: ${cause}`);
      find("#loading button").onclick = () => location.reload();
    },
  });
  const board = find("#board");
  const unanswered = thisTab.readJson(UNANSWERED);
  let drawn = firstBookmark();
  /** A game is played in one tab at a time. Another that shows it has no relay, and follows the bookmark. */
  let relay: Relay | undefined = open(drawn);
  const state = { _snapshot: firstSnapshot(drawn), _unanswered: Array.isArray(unanswered) ? unanswered : [] };
  const model = new Model({ ...SITE.game, ...state }, board.clientHeight, (message) => send(message as Message));

  function open(bookmark: Bookmark): Relay {
    return new Relay(python, bookmark, { draw: (state) => model.update(state), onBookmark: keep });
  }

  /** A gesture takes the game over from the tab that has it. */
  async function send(message: Message): Promise<Update> {
    if (!relay && isPlayers(message)) {
      relay = open(asOfNow(drawn));
      relay.send({ ...message, type: "shown", serial: message.serial - 1 });
    }
    const asked = relay;
    const update = await asked?.send(message);
    return update && asked === relay ? update : { state: {} };
  }

  function keep(): void {
    if (!relay) return;
    drawn = relay.bookmark;
    keepForThisTab(relay.early ? relay.opened : drawn, relay.early);
    allTabs.writeJson(BOOKMARK, drawn);
  }

  function followOtherTabs(): void {
    if (relay && (relay.isBehind || !isShared(drawn))) return;
    [relay, drawn] = [undefined, sharedBookmark()];
    keepForThisTab(drawn);
    model.update({ ...SITE.game, _snapshot: firstSnapshot(drawn) });
  }

  /** The clock has run on since the last move. */
  function keepTheClock(): void {
    if (!drawn.game) return;
    thisTab.writeJson(BOOKMARK, asOfNow(relay?.early ? relay.opened : drawn));
    if (relay && !relay.early && isShared(drawn)) allTabs.writeJson(BOOKMARK, asOfNow(drawn));
  }

  new ResizeObserver(() => model.resize(board.clientHeight)).observe(board);
  model.render(board, renderGame);
  keepCentred(board);
  allTabs.onWriteElsewhere((key) => key === BOOKMARK && followOtherTabs());
  // A page that the Back button brings back has heard nothing while it was away.
  addEventListener("pageshow", ({ persisted }) => persisted && followOtherTabs());
  addEventListener("pagehide", keepTheClock);
  document.addEventListener("visibilitychange", () => document.hidden && keepTheClock());
}

/** This tab's bookmark, unless it has none or another tab has played its game further. */
function firstBookmark(): Bookmark {
  const shared = sharedBookmark();
  const own = asBookmark(thisTab.readJson(BOOKMARK) ?? shared);
  return isShared(own) && (shared.game?.elapsed ?? 0) > (own.game?.elapsed ?? 0) ? shared : own;
}

/** `gestures` were made on the bookmark's board before Python started. After a reload they are made again. */
function keepForThisTab(bookmark: Bookmark, gestures: Message[] = []): void {
  thisTab.writeJson(BOOKMARK, bookmark);
  thisTab.writeJson(UNANSWERED, gestures);
}

/** A bookmark with the time that the board's clock shows. */
function asOfNow(bookmark: Bookmark): Bookmark {
  const { game } = bookmark;
  const seconds = Number(find("#board [role=timer]").textContent);
  return { ...bookmark, game: game && { ...game, elapsed: Math.max(game.elapsed, seconds) } };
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
