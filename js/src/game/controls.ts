// The controls that act on the game under way. Each shows only while it can be used.

import { button, element, iconButton, setHidden, setIcon, toggle } from "../dom";
import { timer } from "../lifetime";
import type { GameGesture, GameSnapshot } from "../protocol";
import { gameSwitch, isOver, isPlayable, type Pending, pressVerb, type Send } from "./component";
import type { Minefield } from "./minefield";

const BETWEEN_MOVES = 100;
const TAKES_OVER = ["reveal", "flag", "chord", "undo", "redo", "restart", "new", "pause", "import"];

/** What the controls need of the game round them. */
interface ControlsContext {
  send: Send;
  solver: Solver;
  openReplay(): void;
  openReview(): void;
}

/** The toolbar that stands by the board, and the rarer `actions` and `switches` that go in the menu. */
export function controls({ send, solver, openReplay, openReview }: ControlsContext) {
  const hint = button("Hint", () => send({ type: "hint" }));
  const undo = button("Undo", () => send({ type: "undo" }));
  const redo = button("Redo", () => send({ type: "redo" }));
  const review = button("Review", openReview);
  const restart = button("Restart", () => send({ type: "restart" }));
  const replay = button("Replay flood", openReplay);
  const odds = gameSwitch("Odds", "odds", (snapshot) => snapshot.show_odds, send);
  const mines = gameSwitch("Show mines", "mines", (snapshot) => snapshot.show_mines, send);
  const flagMode = toggle("Flag mode", () => {});
  const byTouch = matchMedia("(any-pointer: coarse)").matches; // A mouse has a second button for flags.
  const flag = byTouch ? { flag: flagMode.label } : {};
  const tools = { ...flag, undo, redo, hint, stop: solver.stop, odds: odds.element };
  for (const [name, tool] of Object.entries(tools)) tool.dataset.tool = name;
  for (const each of [undo, redo, ...Object.values(flag)]) each.classList.add("msw-keeps-place");
  review.classList.add("msw-primary", "msw-open-review");

  function show(snapshot: GameSnapshot, pending: Pending): void {
    setHidden(hint, !isPlayable(snapshot) || solver.isSolving());
    setHidden(odds.element, !isPlayable(snapshot));
    setHidden(flagMode.label, !isPlayable(snapshot));
    setHidden(undo, !snapshot.can_undo || snapshot.paused);
    setHidden(redo, !snapshot.can_redo || snapshot.paused);
    setHidden(review, !(isOver(snapshot) && snapshot.can_undo));
    setHidden(restart, snapshot.status === "ready" && !snapshot.can_undo);
    setHidden(replay, !snapshot.can_replay || snapshot.paused);
    setHidden(mines.element, !snapshot.devel);
    for (const each of [odds, mines]) each.show(snapshot, pending);
  }

  return {
    element: element("div", "controls", {}, ...Object.values(tools), review),
    actions: [restart, solver.start, replay],
    switches: byTouch ? [mines.element] : [flagMode.label, mines.element],
    show,
    flagMode: () => flagMode.input.checked,
  };
}

type Solver = ReturnType<typeof solve>;

/** "Solve" and "Stop". The page asks for one move at a time, so Python needs no thread and a stop is at once. */
export function solve(send: Send, redraw: () => void, signal: AbortSignal) {
  const start = button("Solve", begin);
  const stop = button("Stop", end);
  const tick = timer(signal);
  let solving = false;
  let asking = false; // From sending a move's request until Python has made it.
  let game: number | undefined;

  function begin(): void {
    solving = true;
    ask();
    stop.focus({ preventScroll: true });
  }

  function end(): void {
    if (!solving) return;
    solving = false;
    tick.stop();
    queueMicrotask(redraw); // Not now, since a redraw may be under way.
  }

  function ask(): void {
    asking = true;
    send({ type: "solve" }, { onDone: () => solving && tick.set(BETWEEN_MOVES, ask) });
  }

  function show(snapshot: GameSnapshot, { waiting }: Pending): void {
    if (!isPlayable(snapshot) || snapshot.game !== game) end();
    game = snapshot.game;
    setHidden(start, solving || !isPlayable(snapshot));
    setHidden(stop, !solving);
    if (!asking || waiting.some(({ type }) => type === "solve")) return;
    asking = false;
    // Once this snapshot is dealt with, a move that was made has set the timer. If not, it was refused or lost.
    queueMicrotask(() => tick.isSet() || end());
  }

  /** Stops at a move of the player's own. */
  function hear(gesture: GameGesture): void {
    if (TAKES_OVER.includes(gesture.type) || (gesture.type === "replay" && gesture.on)) end();
  }

  return { start, stop, show, hear, isSolving: () => solving };
}

/** The button that pauses and resumes, and the cover that stands in for the cells meanwhile. */
export function pause(send: Send, board: Minefield) {
  const button = iconButton("pause", "Pause", () => send({ type: paused ? "resume" : "pause" }));
  const advice = element("span", "", {}, `${pressVerb()} here to go on.`);
  const cover = element("div", "cover", { hidden: "" }, element("b", "", {}, "Paused"), advice);
  let paused = false;
  let boardHadFocus = false;
  button.classList.add("msw-keeps-place");

  cover.addEventListener("click", () => {
    boardHadFocus = true;
    button.focus({ preventScroll: true });
    send({ type: "resume" });
  });

  function show(snapshot: GameSnapshot): void {
    setHidden(button, snapshot.status !== "playing");
    if (snapshot.paused === paused) return;
    paused = snapshot.paused;
    setIcon(button, paused ? "play" : "pause", paused ? "Resume" : "Pause");
    button.classList.toggle("msw-primary", paused);
    if (paused) boardHadFocus = board.element.matches(":focus-within");
    if (paused && boardHadFocus) button.focus({ preventScroll: true });
    cover.hidden = !paused;
    board.element.style.visibility = paused ? "hidden" : "";
    if (!paused && boardHadFocus && button.matches(":focus")) board.focus();
  }

  return { element: button, cover, show, toggle: () => button.hidden || button.click() };
}
