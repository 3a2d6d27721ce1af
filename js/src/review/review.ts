// The review of a finished game: its controls and its two lines. The game lends it the board to draw on.

import type { Cell, Look } from "../board/cells";
import { button, element, iconButton, setEnabled, setIcon, setText, withWholeCells } from "../dom";
import { playback, ReviewTimeline } from "./timeline";

const PLACES = 1000; // A long game has more guesses than the strip has pixels. Those that would coincide share a mark.

/** What the review needs of the game round it. */
export interface ReviewHost {
  draw(lookOf: (cell: Cell) => Look, pointAt: Cell | null): void;
  close(): void;
}

/** The review's panel, from the JSON that Python wrote. */
export function review(json: string, host: ReviewHost, signal: AbortSignal) {
  const timeline = new ReviewTimeline(JSON.parse(json));
  const { last, guesses } = timeline;
  const player = playback(timeline, show, signal);
  let drawn = -1;

  function jump(made: number | undefined): void {
    player.stop();
    timeline.goTo(made ?? timeline.made);
    show(null);
  }

  const togglePlaying = () => (player.isPlaying() ? jump(timeline.made) : player.play());
  const earlierGuess = () => guesses.findLast((each) => each < timeline.made);
  const laterGuess = () => guesses.find((each) => each > timeline.made);

  const earlier = button("Previous guess", () => jump(earlierGuess()));
  const play = iconButton("play", "Play", togglePlaying);
  const later = button("Next guess", () => jump(laterGuess()));
  const mistake = button("Next mistake", () => jump(timeline.nextMistake()));
  const slider = element("input", "review-slider", { type: "range", "aria-label": "Move", min: 0, max: last });
  const position = element("span", "review-position");
  const line = element("p", "review-line");
  const spoken = element("p", "unseen", { role: "status" });

  play.classList.add("msw-primary");
  setEnabled(play, last > 0);
  mistake.hidden = !timeline.mistakes.length;
  earlier.hidden = later.hidden = !guesses.length;
  // It keeps the width of its longest text, or the slider would change under the hand.
  position.style.minWidth = `${positionText(last, timeline.timeOf(last)).length}ch`;
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  slider.addEventListener("keydown", (event) => {
    if (event.key !== " " || event.repeat) return;
    event.preventDefault();
    togglePlaying();
  });

  function positionText(made: number, seconds: number): string {
    return `${made} / ${last}, ${(Math.floor(seconds * 10) / 10).toFixed(1)} s`;
  }

  function show(playingAt: number | null): void {
    const { made, moment, text } = timeline;
    const playing = playingAt !== null;
    setIcon(play, playing ? "pause" : "play", playing ? "Stop" : "Play");
    setText(position, positionText(made, playingAt ?? timeline.timeOf(made)));
    // The slider speaks for itself, and a playback would be a flood of words.
    setText(spoken, playing || slider.matches(":focus") ? "" : text);
    if (made === drawn) return;
    drawn = made;
    slider.value = String(made);
    slider.setAttribute("aria-valuetext", `${made} of ${last}. ${text}`);
    line.replaceChildren(...withWholeCells(text));
    line.dataset.verdict = moment.verdict ?? "";
    setEnabled(earlier, earlierGuess() !== undefined);
    setEnabled(later, laterGuess() !== undefined);
    host.draw(timeline.lookOf(), timeline.played);
  }

  show(null);
  const track = element("div", "review-track", {}, strip(timeline, jump), slider);
  const playing = element("div", "bar review-playing", {}, play, track, position);
  const jumps = element("div", "bar review-jumps", {}, earlier, later, mistake, button("Close review", host.close));
  const controls = element("div", "bar", {}, playing, jumps);
  const summary = element("p", "review-summary", {}, timeline.data.summary);
  const node = element(
    "div",
    "review",
    { role: "group", "aria-label": "Game review" },
    controls,
    line,
    summary,
    spoken,
  );
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation(); // Or the focus would leave the board too.
    host.close();
  });
  return { element: node, focus: () => slider.focus({ preventScroll: true }) };
}

/** The strip above the slider, with a mark for each guess. */
function strip(timeline: ReviewTimeline, jump: (made: number) => void): HTMLElement {
  const { risks, mistakes, last, data } = timeline;
  const marks = new Map<string, HTMLElement>();
  for (const made of risks) {
    const verdict = data.moments[made]?.verdict ?? "";
    const key = `${verdict} ${Math.round((PLACES * made) / last)}`;
    if (marks.has(key)) continue;
    const title = `Move ${made + 1}: ${verdict.replace("-", " ")}`;
    const mark = element("span", "guess", { "data-verdict": verdict, title });
    mark.style.left = `${(100 * made) / last}%`;
    mark.addEventListener("click", () => jump(made));
    marks.set(key, mark);
  }
  const label = `Guesses along the game. Forced: ${risks.length - mistakes.length}. Mistakes: ${mistakes.length}.`;
  return element("div", "strip", { role: "img", "aria-label": label }, ...marks.values());
}
