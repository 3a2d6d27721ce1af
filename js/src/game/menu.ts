// The one menu, for what is seldom used.

import { button, element, setHidden, sheet } from "../dom";
import type { ExportReply, GameSnapshot, TimesReply } from "../protocol";
import { type Panel, panel, type Refuse, type Send } from "./component";
import { gamesUnderWay } from "./games";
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

/** The menu, which is one list, and the button that opens it. A panel takes the list's place, under its own entry. */
export function menu({ send, refuse, reopen, actions, switches }: MenuContext) {
  const [times, exported] = [bestTimes(send), exporter(send, () => choose(undefined))];
  const games = gamesUnderWay(send, reopen);
  const panels = [games, times, exported, importer(send, refuse, close), help()];
  const toggleOf = (panel: Panel) => button(panel.name, () => choose(panel === chosen ? undefined : panel));
  const toggles = new Map(panels.map((panel) => [panel, toggleOf(panel)]));
  const group = (...entries: HTMLElement[]) => element("div", "entries", {}, ...entries);
  const [acting, switching] = [group(...actions), group(...switches)];
  const list = element("div", "menu-list", {}, acting, switching, group(...toggles.values()));
  const node = sheet("menu", "More", close, list, ...panels.map((panel) => panel.element));
  // Where the menu lies over the board, this takes the click that closes it.
  const backdrop = element("div", "backdrop");
  const opener = button("Menu", () => (node.hidden ? setOpen(true) : close()));
  let chosen: Panel | undefined;

  function setOpen(open: boolean): void {
    if (node.matches(":focus-within")) opener.focus();
    node.hidden = backdrop.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
    if (open) list.querySelector<HTMLElement>("button:not([hidden])")?.focus();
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
    node.toggleAttribute("data-panel", next !== undefined);
    node.scrollTop = 0;
    last?.onClose?.();
    next?.onOpen?.();
    if (next) node.scrollIntoView({ block: "nearest" });
  }

  function show(snapshot: GameSnapshot): void {
    for (const panel of panels) panel.show?.(snapshot);
    const entry = toggles.get(games);
    if (entry) setHidden(entry, !snapshot.games.length && chosen !== games);
  }

  /** Every view gets the reply that one of them asked for. */
  function receive(reply: ExportReply | TimesReply): void {
    if ("export" in reply) exported.receive(reply);
    else times.receive(reply);
  }

  for (const buttons of [acting, games.element]) {
    // Before the button acts, since its action may move the focus on.
    buttons.addEventListener("click", ({ target }) => (target as Element).closest("button") && close(), true);
  }
  backdrop.addEventListener("click", close);
  opener.setAttribute("aria-haspopup", "dialog");
  close();
  return { element: node, opener, backdrop, close, show, receive };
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
