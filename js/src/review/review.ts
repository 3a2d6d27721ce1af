// The review of a finished game: its controls and its two lines. The game lends it the board to draw on.

import type { Cell, Look } from "../board/cells";
import { button, element, iconButton, setEnabled, setIcon, setText } from "../dom";
import { playback } from "./playback";
import { strip } from "./strip";
import { Timeline } from "./timeline";

export interface ReviewHost {
  draw(lookOf: (cell: Cell) => Look, pointAt: Cell | null): void;
  close(): void;
}

export function review(json: string, host: ReviewHost, signal: AbortSignal) {
  const timeline = new Timeline(JSON.parse(json));
  const { last, risks } = timeline;
  const player = playback(timeline, show, signal);
  let drawn = -1;

  function jump(made: number | undefined): void {
    player.stop();
    timeline.goTo(made ?? timeline.made);
    show(null);
  }

  const togglePlaying = () => (player.isPlaying() ? jump(timeline.made) : player.play());
  const earlierGuess = () => risks.findLast((each) => each < timeline.made);
  const laterGuess = () => risks.find((each) => each > timeline.made);

  const earlier = iconButton("previous-cell", "Previous guess", () => jump(earlierGuess()));
  const play = iconButton("play", "Play", togglePlaying);
  const later = iconButton("next-cell", "Next guess", () => jump(laterGuess()));
  const mistake = button("Next mistake", () => jump(timeline.nextMistake()));
  const slider = element("input", "review-slider", { type: "range", "aria-label": "Move", min: 0, max: last });
  const position = element("span", "review-position");
  const line = element("p", "review-line");
  const spoken = element("p", "unseen", { role: "status" });

  play.classList.add("msw-primary");
  setEnabled(play, last > 0);
  setEnabled(mistake, timeline.mistakes.length > 0);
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
    const { made, moment } = timeline;
    const playing = playingAt !== null;
    setIcon(play, playing ? "pause" : "play", playing ? "Stop" : "Play");
    setText(position, positionText(made, playingAt ?? timeline.timeOf(made)));
    // The slider speaks for itself, and a playback would be a flood of words.
    setText(spoken, playing || slider.matches(":focus") ? "" : moment.text);
    if (made === drawn) return;
    drawn = made;
    slider.value = String(made);
    slider.setAttribute("aria-valuetext", `${made} of ${last}. ${moment.text}`);
    setText(line, moment.text);
    line.dataset.verdict = moment.verdict ?? "";
    setEnabled(earlier, earlierGuess() !== undefined);
    setEnabled(later, laterGuess() !== undefined);
    host.draw(timeline.lookOf(), timeline.played);
  }

  show(null);
  const track = element("div", "review-track", {}, strip(timeline, jump), slider);
  const controls = element("div", "bar", {}, earlier, play, later, track, position, mistake);
  const summary = element("p", "review-summary", {}, timeline.data.summary);
  const footer = element("div", "bar", {}, summary, button("Close review", host.close));
  const node = element("div", "review", { role: "group", "aria-label": "Game review" }, controls, line, footer, spoken);
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation(); // Or the focus would leave the board too.
    host.close();
  });
  return { element: node, focus: () => slider.focus({ preventScroll: true }) };
}
