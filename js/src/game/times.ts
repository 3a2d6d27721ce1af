// The menu's panel of best times.

import { button, element, setEnabled, setText } from "../dom";
import type { GameSnapshot, TimesList, TimesReply } from "../protocol";
import { panel, type Send } from "./component";

const RULE = "A game counts if you play it by hand, with no help, on a level's random board.";

/** The lists of quickest wins, with the current level's first. */
export function bestTimes(send: Send) {
  const lists = element("div", "stack times", { role: "group", "aria-label": "Quickest wins" });
  const clear = button("Clear", () => ask(true));
  const keep = button("Keep them", () => ask(false));
  const confirm = button("Clear them", () => request(true));
  const words = element("span", "question", { role: "alert" }, "Clear all the best times? That cannot be undone.");
  const question = element("div", "bar", { hidden: "" }, words, confirm, keep);
  const rule = element("p", "faint", {}, RULE);
  const footer = element("div", "times-footer", {}, rule, clear);
  const box = panel("Best times", lists, footer, question);
  let latest: GameSnapshot | undefined;
  setEnabled(clear, false); // Until the player can see what would be cleared.

  function ask(asking: boolean): void {
    const hadFocus = box.element.matches(":focus-within");
    [question.hidden, footer.hidden] = [!asking, asking];
    if (hadFocus) (asking ? keep : clear).focus();
  }

  function request(clearing: boolean): void {
    ask(false);
    send({ type: "times", clear: clearing }, { errorPlace: box.errorPlace });
  }

  function receive({ times, why_not_counted }: TimesReply): void {
    setText(rule, why_not_counted || RULE);
    const isCurrent = ({ level, no_guess }: TimesList) => level === latest?.level && no_guess === latest.no_guess;
    const shown = times.filter((list) => list.played || !list.no_guess);
    lists.replaceChildren(...shown.toSorted((a, b) => Number(isCurrent(b)) - Number(isCurrent(a))).map(listOf));
    setEnabled(
      clear,
      times.some((list) => list.played),
    );
  }

  function show(snapshot: GameSnapshot): void {
    const changed = snapshot.status !== latest?.status;
    latest = snapshot;
    if (changed && !box.element.hidden) request(false);
  }

  return { ...box, onOpen: () => request(false), show, receive };
}

/** One level's tally, and its table of wins. */
function listOf({ level, no_guess, played, won, wins }: TimesList): HTMLElement {
  const name = level.charAt(0).toUpperCase() + level.slice(1) + (no_guess ? ", no guessing" : "");
  const tally = element("span", "faint", {}, `${played} played, ${won} won`);
  const title = element("div", "times-title", {}, element("b", "", {}, name), " ", tally);
  if (!wins.length) return title;
  const row = (tag: "th" | "td", cells: (string | number)[]) =>
    element("tr", "", {}, ...cells.map((cell) => element(tag, "", {}, String(cell))));
  const rows = wins.map((win, index) => {
    const node = row("td", [index + 1, win.time, win.bbbv, win.clicks, win.is_new ? "This game" : win.date]);
    node.setAttribute("aria-current", String(win.is_new));
    return node;
  });
  const head = row("th", ["#", "Time", "3BV", "Clicks", "Date"]);
  return element("div", "", {}, title, element("table", "", { "aria-label": name }, head, ...rows));
}
