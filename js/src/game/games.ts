// The ways back to a game that was left unfinished: a button by the board, and a list in the menu.

import { button, element, setHidden, setText } from "../dom";
import type { GameSnapshot, GameUnderWay } from "../protocol";
import type { Component, Panel, Send } from "./component";

/** The button that goes back to the game that this board left, with that game's name as its second line. */
export function resumeButton(reopen: (key: string) => void): Component {
  const node = button("Resume last game", () => reopen(offered));
  const name = element("small", "", { "aria-hidden": "true" }); // A screen reader gets it from the button's title.
  let offered = "";
  node.classList.add("msw-resume");
  node.append(name);

  function show({ offer, games, game, status }: GameSnapshot): void {
    const last = offer ? games[0] : undefined;
    setHidden(node, !last);
    if (!last) return;
    [offered, node.title] = [last.key, last.name];
    setText(name, last.name);
    node.classList.toggle("msw-primary", game === 0 && status === "ready"); // The player has not begun another game.
  }

  return { element: node, show };
}

/** The menu's panel, with a button for each game. */
export function gamesUnderWay(send: Send, reopen: (key: string) => void): Panel {
  const name = "Games under way";
  const node = element("div", "entries games", { role: "group", "aria-label": name });
  let entries = new Map<string, ReturnType<typeof entryFor>>();

  function entryFor(key: string) {
    const [title, played] = [element("span", ""), element("small", "")];
    const entry = button("", () => reopen(key));
    entry.append(title, " ", played);

    function show(game: GameUnderWay): void {
      setText(title, game.name);
      setText(played, `Played ${game.played}`);
    }

    return { element: entry, show };
  }

  /** The buttons last as long as the same games do, so that one which has the focus keeps it. */
  function show({ games }: GameSnapshot): void {
    const keys = games.map(({ key }) => key);
    if (keys.join() !== [...entries.keys()].join()) {
      if (node.matches(":focus-within")) node.closest<HTMLElement>(".msw-frame")?.focus({ preventScroll: true });
      entries = new Map(keys.map((key) => [key, entryFor(key)]));
      node.replaceChildren(...[...entries.values()].map((entry) => entry.element));
    }
    for (const game of games) entries.get(game.key)?.show(game);
  }

  // The answer to a greeting says afresh which games there are, and how long ago each was played.
  return { name, element: node, onOpen: () => send({ type: "hello" }), show };
}
