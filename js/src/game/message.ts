// The message line: what the board has to say, and what it offers just now.

import { button, element, setData, setHidden, setText } from "../dom";
import type { GameSnapshot } from "../protocol";
import { type Component, isOver, type Pending } from "./component";

const WELCOME = "Click a cell to begin. A right-click or a long press puts a flag.";

/** What the message line needs of the game round it. */
interface MessageContext {
  review(): void;
  /** Puts a game under way on the board again. */
  reopen(key: string): void;
  /** The kernel's errors and warnings. */
  notes: HTMLElement;
}

export function messageLine({ review, reopen, notes }: MessageContext): Component {
  const note = element("p", "note", { role: "status" });
  const warning = element("p", "note warning", { role: "status" });
  const news = element("p", "unseen", { "aria-live": "polite", "aria-atomic": "true" });
  const welcome = element("p", "welcome faint", {}, WELCOME);
  const resume = button("Resume last game", () => reopen(offered));
  const reviewButton = button("Review", review);
  let offered = "";
  for (const offer of [reviewButton, resume]) offer.classList.add("msw-primary");

  function show(snapshot: GameSnapshot, { hasKernel }: Pending): void {
    const text = snapshot.paused ? "" : snapshot.note.text;
    const last = snapshot.offer ? snapshot.games[0] : undefined;
    setData(note, "status", snapshot.status);
    if (note.textContent !== text) note.replaceChildren(...withWholeCells(text));
    setText(warning, snapshot.warning);
    setText(news, snapshot.paused ? "Paused." : snapshot.news);
    setHidden(welcome, snapshot.status !== "ready" || snapshot.note.text !== "" || !hasKernel);
    setHidden(reviewButton, !(isOver(snapshot) && snapshot.can_undo));
    setHidden(resume, !last);
    if (last) [offered, resume.title] = [last.key, last.name];
  }

  // Warnings come first, since under a tall board only the first lines are in sight.
  const words = element("div", "words", {}, notes, warning, note, welcome);
  return { element: element("div", "message", {}, words, reviewButton, resume, news), show };
}

/** The text in pieces, so that a line does not break inside a cell's name. */
function withWholeCells(text: string): (Node | string)[] {
  const pieces = text.split(/(\(\d+, \d+\))/);
  return pieces.map((piece, index) => (index % 2 ? element("span", "cell-name", {}, piece) : piece)).filter(Boolean);
}
