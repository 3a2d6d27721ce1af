// The message line: what the board has to say, and what it offers just now.

import { oddsElsewhere } from "../board/cells";
import { element, setData, setHidden, setText, withWholeCells } from "../dom";
import type { GameSnapshot } from "../protocol";
import { type Component, type Pending, pressVerb } from "./component";
import { resumeButton } from "./games";
import { oddsOf } from "./odds";

/** What the message line needs of the game round it. */
interface MessageContext {
  /** Puts a game under way on the board again. */
  reopen(key: string): void;
  /** The kernel's errors and warnings. */
  notes: HTMLElement;
}

export function messageLine({ reopen, notes }: MessageContext): Component {
  const note = element("p", "note", { role: "status" });
  const warning = element("p", "note warning", { role: "status" });
  const odds = element("p", "odds-elsewhere faint", { role: "status" });
  const news = element("p", "unseen", { "aria-live": "polite", "aria-atomic": "true" });
  const flagging = pressVerb() === "Tap" ? "A long press" : "A right-click";
  const welcome = element("p", "welcome faint", {}, `${pressVerb()} a cell to begin. ${flagging} puts a flag.`);
  const resume = resumeButton(reopen);

  function show(snapshot: GameSnapshot, pending: Pending): void {
    const text = snapshot.paused ? "" : snapshot.note.text;
    const elsewhere = snapshot.paused ? undefined : oddsOf(snapshot)?.elsewhere();
    setData(note, "status", snapshot.status);
    if (note.textContent !== text) note.replaceChildren(...linesOf(text));
    setText(odds, elsewhere === undefined ? "" : oddsElsewhere(elsewhere));
    setText(warning, snapshot.warning);
    setText(news, snapshot.paused ? "Paused." : snapshot.news);
    setHidden(welcome, snapshot.status !== "ready" || snapshot.note.text !== "" || !pending.hasKernel);
    resume.show(snapshot, pending);
  }

  // Warnings come first, since under a tall board only the first lines are in sight.
  const words = element("div", "words", {}, notes, warning, note, odds, welcome);
  return { element: element("div", "message", {}, words, resume.element, news), show };
}

/** A note's first line, and in small print whatever follows it. */
function linesOf(text: string): (Node | string)[] {
  const [lead = "", ...details] = text.split(/(?=\n)/);
  return [...withWholeCells(lead), ...details.map((line) => element("small", "", {}, line))];
}
