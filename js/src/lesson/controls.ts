// The one row of controls: the buttons that step and play, the speed, the slider and the switches.

import { element, iconButton, select, setEnabled, setIcon, setText, toggle } from "../dom";
import { isHostKey } from "../frame";
import { timer } from "../lifetime";
import type { Timeline } from "./timeline";

const SPEEDS = [1, 4, 15, 60, 250, 1000, 5000]; // Lines a second.
const FRAME = 1000 / 60; // In milliseconds.

/** A switch for the row of controls. Where that is short of room, it shows only the first word of its name. */
export function modeSwitch(name: string, onChange: (on: boolean) => void) {
  const [first = name] = name.split(" ");
  const { label, input } = toggle(first, onChange);
  label.append(element("span", "rest", {}, name.slice(first.length)));
  Object.assign(label, { className: "msw-mode-switch", title: name });
  input.ariaLabel = name;
  return { label, input };
}

export function controls(goTo: (step: number) => void, switches: HTMLElement[], signal: AbortSignal) {
  const ticks = timer(signal);
  let [step, last, limit] = [0, 0, 0];
  let opens: number[] = [];
  let playing = false;

  function setPlaying(on: boolean): void {
    playing = on;
    setIcon(play, on ? "pause" : "play", on ? "Pause" : "Play");
    if (on) tick(performance.now());
    else ticks.stop();
  }

  /** Plays the lines that are due since the last one was. When drawing is slow that is many, so the rate holds. */
  function tick(lastDue: number): void {
    const pause = 1000 / Number(speed.value);
    ticks.set(Math.max(lastDue + pause - performance.now(), FRAME), () => {
      const lines = Math.max(1, Math.floor((performance.now() - lastDue) / pause));
      goTo(Math.min(step + lines, limit));
      if (step < limit) tick(lastDue + lines * pause);
      else setPlaying(false);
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

  const buttons = element("div", "transport", {}, ...backwards, play, ...forwards);
  const track = element("div", "track", {}, slider, position);
  return {
    element: element("div", "playback", {}, buttons, speed, track, element("div", "modes", {}, ...switches)),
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
