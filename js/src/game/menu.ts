// The one menu, for what is seldom used.

import { button, element, setHidden, sheet } from "../dom";
import type { ExportReply, GameSnapshot, TimesReply } from "../protocol";
import { type Panel, panel, type Refuse, type Send } from "./component";
import { exporter, importer } from "./saves";
import { bestTimes } from "./times";

/** What the menu needs of the game round it. */
interface MenuContext {
  send: Send;
  refuse: Refuse;
  /** Puts a game under way on the board again. */
  reopen(key: string): void;
  /** The buttons that act at once, and so close the menu. */
  actions: HTMLElement[];
  switches: HTMLElement[];
}

/** The menu and the button that opens it. A panel takes the place of its other entries. */
export function menu({ send, refuse, reopen, actions, switches }: MenuContext) {
  const [times, exported] = [bestTimes(send), exporter(send, () => choose(undefined))];
  const panels = [help(), times, exported, importer(send, refuse, close)];
  const toggleOf = (panel: Panel) => button(panel.name, () => choose(panel === chosen ? undefined : panel));
  const toggles = new Map(panels.map((panel) => [panel, toggleOf(panel)]));
  const tabs = element("div", "bar", {}, ...toggles.values());
  const games = gamesUnderWay(reopen);
  const rows = [element("div", "bar", {}, ...actions), element("div", "bar switches", {}, ...switches)];
  const entries = element("div", "stack entries", {}, ...rows, games.element);
  const node = sheet("menu", "More", close, tabs, entries, ...panels.map((panel) => panel.element));
  // Where the menu lies over the board, this takes the click that closes it.
  const backdrop = element("div", "backdrop");
  const opener = button("Menu", () => (node.hidden ? setOpen(true) : close()));
  let chosen: Panel | undefined;

  function setOpen(open: boolean): void {
    if (node.matches(":focus-within")) opener.focus();
    node.hidden = backdrop.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
    if (open) tabs.querySelector("button")?.focus();
  }

  function close(): void {
    choose(undefined);
    setOpen(false);
  }

  function choose(next: Panel | undefined): void {
    const last = chosen;
    chosen = next;
    if (last?.element.matches(":focus-within")) toggles.get(last)?.focus();
    for (const [panel, toggle] of toggles) {
      panel.element.hidden = panel !== next;
      toggle.setAttribute("aria-expanded", String(panel === next));
    }
    entries.hidden = next !== undefined;
    last?.onClose?.();
    next?.onOpen?.();
    if (next) node.scrollIntoView({ block: "nearest" });
  }

  function show(snapshot: GameSnapshot): void {
    for (const panel of panels) panel.show?.(snapshot);
    games.show(snapshot);
  }

  /** Every view gets the reply that one of them asked for. */
  function receive(reply: ExportReply | TimesReply): void {
    if ("export" in reply) exported.receive(reply);
    else times.receive(reply);
  }

  // Before the button acts, since its action may move the focus on.
  entries.addEventListener("click", (event) => event.target instanceof HTMLButtonElement && close(), { capture: true });
  backdrop.addEventListener("click", close);
  opener.setAttribute("aria-haspopup", "dialog");
  close();
  return { element: node, opener, backdrop, show, receive };
}

/** The list of games that were left unfinished, with a button for each. */
function gamesUnderWay(reopen: (key: string) => void) {
  const list = element("div", "games");
  const title = element("p", "faint", {}, "Games under way");
  const node = element("div", "", { role: "group", "aria-label": "Games under way" }, title, list);
  let shown = "";

  function show({ games }: GameSnapshot): void {
    const now = JSON.stringify(games);
    if (now === shown) return;
    shown = now;
    setHidden(node, true); // This moves the focus off a button that is about to go.
    list.replaceChildren(...games.map(({ key, name }) => button(name, () => reopen(key))));
    setHidden(node, !games.length);
  }

  return { element: node, show };
}

const CONTROLS: [what: string, how: string][] = [
  ["Reveal", "Click, tap, Enter or Space"],
  ["Flag", "Right-click, long press or F"],
  ["Chord", "Click a number that has all its flags, to reveal the rest around it"],
  ["Move", "Arrow keys. Escape leaves the board"],
  ["New game", "The face or N"],
  ["Pause", "P"],
];

/** The Help panel: the rules and the controls. */
function help(): Panel {
  const entries = CONTROLS.flatMap(([what, how]) => [element("b", "", {}, what), element("span", "", {}, how)]);
  return panel(
    "Help",
    element(
      "p",
      "",
      {},
      "Open every cell that has no mine. A number counts the mines around it. (2, 5) is row 2, column 5.",
    ),
    element("div", "how-to", {}, ...entries),
    element(
      "p",
      "",
      {},
      "3BV is the fewest reveals that clear a board, so 3BV/s compares speed on easy and hard boards.",
    ),
  );
}
