// Play, pause, the slider and the buttons that step.

import { element, iconButton, isHostKey, select, setEnabled, setIcon, setText, timer } from "../dom";
import type { Timeline } from "./timeline";

const SPEEDS = [1, 4, 15, 60, 250, 1000, 5000]; // Lines a second.
const FRAME = 1000 / 60;

export function controls(goTo: (step: number) => void, signal: AbortSignal) {
  const ticks = timer(signal);
  let [step, last, limit] = [0, 0, 0];
  let opens: number[] = [];
  let playing = false;

  function setPlaying(on: boolean): void {
    playing = on;
    setIcon(play, on ? "pause" : "play", on ? "Pause" : "Play");
    if (on) tick();
    else ticks.stop();
  }

  function tick(): void {
    const pause = Math.max(1000 / Number(speed.value), FRAME);
    ticks.set(pause, () => {
      goTo(Math.min(step + Math.round((pause * Number(speed.value)) / 1000), limit));
      setPlaying(step < limit);
    });
  }

  function togglePlaying(): void {
    if (!playing && step === last) goTo(0);
    setPlaying(!playing);
  }

  function jump(to: number): void {
    setPlaying(false);
    goTo(Math.max(0, Math.min(to, limit)));
  }

  const previousCell = () => jump(opens.findLast((each) => each < step) ?? 0);
  const nextCell = () => jump(opens.find((each) => each > step) ?? last);
  const backwards = [
    iconButton("previous-cell", "Previous opened cell", previousCell),
    iconButton("previous", "Previous line", () => jump(step - 1)),
  ];
  const forwards = [
    iconButton("next", "Next line", () => jump(step + 1)),
    iconButton("next-cell", "Next opened cell", nextCell),
  ];
  const play = iconButton("play", "Play", togglePlaying);
  play.classList.add("msw-primary");
  const speeds = SPEEDS.map((rate): [string, string] => [String(rate), `${rate} ${rate > 1 ? "lines" : "line"}/s`]);
  const speed = select("Speed", speeds, () => setPlaying(playing));
  speed.value = "15";
  const slider = element("input", "slider", { type: "range", "aria-label": "Step", min: 0 });
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  const position = element("span", "position");

  function onKey(event: KeyboardEvent): void {
    const hasOwnArrows = event.defaultPrevented || event.target instanceof HTMLSelectElement;
    if (hasOwnArrows || isHostKey(event)) return;
    if (event.key === "ArrowLeft") event.shiftKey ? previousCell() : jump(step - 1);
    else if (event.key === "ArrowRight") event.shiftKey ? nextCell() : jump(step + 1);
    else if (event.key === " " && event.target === slider) togglePlaying();
    else return;
    event.preventDefault();
  }

  /** No control leads beyond `stop`. */
  function show(at: number, times: Timeline, stop = times.last): void {
    [step, last, limit, opens] = [at, times.last, stop, times.opens];
    slider.max = String(last);
    slider.value = String(step);
    setText(position, `${step} / ${last}`);
    position.style.minWidth = `${2 * String(last).length + 2}ch`; // Or the slider would change under the hand.
    for (const each of backwards) setEnabled(each, step > 0);
    for (const each of forwards) setEnabled(each, step < last);
  }

  const buttons = element("div", "bar tight", {}, ...backwards, play, ...forwards);
  const track = element("div", "bar track", {}, slider, position);
  return {
    element: element("div", "bar", {}, buttons, speed, track),
    slider,
    onKey,
    show,
    play(linesASecond: number) {
      speed.value = String(linesASecond);
      setPlaying(true);
    },
    pause: () => setPlaying(false),
    isPlaying: () => playing,
  };
}
