// All about one run at one step but its board: the sentence, the listing, the calls and the memory.

import type { Cell } from "../board/cells";
import { element } from "../dom";
import { callList } from "./calls";
import { code, lettersIn, type NewListing } from "./code";
import { shareDetail } from "./layout";
import { memory } from "./memory";
import type { Scene } from "./pane";
import { lastStep, stateAt } from "./recording";
import { waitingSentence, withCode } from "./sentence";

interface DetailListener {
  onRunTo(line: number): void;
  /** A call was picked in the list. Only an outer call gives its `cell`. */
  onPickCall(cell: Cell | null | undefined, sentence: string): void;
}

export function detail({ onRunTo, onPickCall }: DetailListener, signal: AbortSignal, newListing: NewListing = code) {
  const sentence = element("p", "sentence");
  const [listing, calls] = [newListing(onRunTo, signal), callList(pickCall)];
  const held = memory(calls.element, signal);
  const node = element("div", "detail", {}, listing.element ?? "", held.element);
  let scene: Scene;
  let peak = 0; // Of the whole run. A recursion needs no more rows than that for its calls.
  let memoryWidth = 0;

  function show(next: Scene): void {
    if (next.recording !== scene?.recording) peak = stateAt(next.recording, lastStep(next.recording)).peak;
    scene = next;
    const { recording, state, layout } = scene;
    const recurses = recording.measure === "depth";
    const letters = listing.element ? recording.source.map(lettersIn) : [];
    const shares = shareDetail(layout, letters, recurses ? peak : undefined);
    memoryWidth = shares.memoryWidth;
    node.style.setProperty("--msw-detail-height", `${layout.detail.height}px`);
    node.style.setProperty("--msw-memory-width", `${memoryWidth}px`);
    node.style.setProperty("--msw-code-rows", String(shares.codeRows));
    node.style.setProperty("--msw-call-rows", String(shares.callRows));
    calls.show(state.calls, recording.source, shares.callRows);
    calls.element.hidden = !recurses && state.calls.length < 2;
    showCall(state.calls.length - 1);
  }

  /** Draws all that depends on which of the calls is picked. */
  function showCall(index: number): void {
    const { recording, state } = scene;
    const [call, inner] = [state.calls[index], state.calls[index + 1]];
    const outer = inner && call;
    const text = outer ? waitingSentence(outer, inner, recording.source) : state.stopped || state.sentence;
    sentence.replaceChildren(...withCode(text));
    sentence.classList.toggle("msw-warning", !outer && Boolean(state.stopped));
    listing.show(recording, outer ? { line: outer.line, waits: true } : state);
    held.show(state, (outer ?? state).variables, memoryWidth);
  }

  function pickCall(index: number): void {
    showCall(index);
    onPickCall(scene.state.calls.slice(0, -1)[index]?.cell, sentence.textContent ?? "");
    bringIntoSight();
  }

  /** It measures the page, so it is called once everything is drawn. */
  function bringIntoSight(): void {
    listing.bringIntoSight();
    held.showOverflow();
  }

  return { narration: element("div", "narration", {}, sentence), element: node, show, bringIntoSight };
}
