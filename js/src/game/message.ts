// The message line: what the board has to say, and what it offers just now.

import { button, element, setHidden, setText } from "../dom";
import { isOver, type Outlook, type Part, type Send, type Snapshot } from "./part";

const CLICKS_TO_SETTLE = 3; // A quick hand makes a click or two before it notices that the game is gone.

interface Surroundings {
  review(): void;
  /** Called when an earlier game is on the board again. */
  welcomeBack(): void;
  /** The kernel's errors and warnings. */
  notes: HTMLElement;
  /** Where the ways back wait once the next game has begun. */
  shelf: HTMLElement;
}

export function messageLine(send: Send, { review, welcomeBack, notes, shelf }: Surroundings): Part {
  const note = element("p", "note", { role: "status" });
  const news = element("p", "unseen", { "aria-live": "polite", "aria-atomic": "true" });
  const welcome = element(
    "p",
    "welcome faint",
    {},
    "Click a cell to begin. A right-click or a long press puts a flag.",
  );
  const back = button("Back to the last game", () => send({ type: "last-game" }, { onDone: welcomeBack }));
  const resume = button("Resume last game", () => send({ type: "kept-game" }, { onDone: welcomeBack }));
  const reviewButton = button("Review", review);
  const offers = element("div", "bar offers", {}, reviewButton, resume, back);
  for (const offer of [reviewButton, resume]) offer.classList.add("msw-primary");

  function show(snapshot: Snapshot, { hasKernel }: Outlook): void {
    if (note.dataset.status !== snapshot.status) note.dataset.status = snapshot.status;
    const text = snapshot.paused ? "" : snapshot.note.text;
    if (note.textContent !== text) note.replaceChildren(...withWholeCells(text));
    setText(news, snapshot.paused ? "Paused." : snapshot.news);
    setHidden(welcome, snapshot.status !== "ready" || snapshot.note.text !== "" || !hasKernel);
    setHidden(reviewButton, !(isOver(snapshot) && snapshot.can_undo));
    setHidden(resume, !snapshot.can_resume);
    setHidden(back, !snapshot.can_go_back);
    putIn(snapshot.clicks < CLICKS_TO_SETTLE ? offers : shelf, back);
    putIn(snapshot.status === "ready" && !snapshot.can_undo ? offers : shelf, resume);
  }

  return {
    element: element("div", "message", {}, element("div", "words", {}, note, notes, welcome), offers, news),
    show,
  };
}

function putIn(place: HTMLElement, node: HTMLElement): void {
  if (node.parentNode !== place) place.append(node);
}

/** A line must not break inside a cell's name. */
function withWholeCells(text: string): (Node | string)[] {
  const pieces = text.split(/(\(\d+, \d+\))/);
  return pieces.map((piece, index) => (index % 2 ? element("span", "cell-name", {}, piece) : piece)).filter(Boolean);
}
