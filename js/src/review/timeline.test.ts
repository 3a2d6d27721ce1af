import { afterEach, expect, test, vi } from "vitest";
import { playback } from "./playback";
import { type Moment, Timeline } from "./timeline";

const QUIET: Moment = { labels: [], odds: null, outside: null, text: "", next: null, verdict: null, better: null };

/** The map ".*..", played as: reveal (0, 0), flag (0, 3), reveal (0, 1). */
function lostGame(): Timeline {
  const moments: Partial<Moment>[] = [
    { odds: [], outside: 25, next: { cell: [0, 0], at: 0 }, verdict: "forced-guess" },
    { labels: [[0, "1"]], odds: [[1, String.fromCharCode(100, 0, 0)]], next: { cell: [0, 3], at: 2 } },
    { labels: [[3, "F"]], odds: [], next: { cell: [0, 1], at: 2.5 }, verdict: "certain-mine", better: [0, 2] },
    {
      labels: [
        [1, "!"],
        [3, "x"],
      ],
    },
  ];
  return new Timeline({ rows: 1, cols: 4, summary: "", moments: moments.map((each) => ({ ...QUIET, ...each })) });
}

function shown(timeline: Timeline): string {
  const looks = [0, 1, 2, 3].map((col) => timeline.lookOf()([0, col]));
  return looks.map(({ state, odds, marks }) => `${odds ?? state}${marks && `:${marks}`}`).join(" ");
}

afterEach(() => vi.useRealTimers());

test("a moment looks the same whichever way it is reached", () => {
  const timeline = lostGame();
  const boards = [
    "25:played covered covered covered",
    "1 100 0 0:played",
    "1 100:played 0:better flag",
    "1 detonated:played covered wrong-flag",
  ];
  expect(shown(timeline)).toBe(boards[3]);
  for (const made of [0, 3, 1, 2, 2, 0, 2, 1, 3]) {
    timeline.goTo(made);
    expect(shown(timeline)).toBe(boards[made]);
  }
});

test("a jump past either end stops there", () => {
  const timeline = lostGame();
  timeline.goTo(-5);
  expect(timeline.made).toBe(0);
  timeline.goTo(99);
  expect(timeline.made).toBe(3);
});

test("a forced guess is no mistake, and the search for one goes round", () => {
  const timeline = lostGame();
  expect([timeline.risks, timeline.mistakes, timeline.nextMistake()]).toEqual([[0, 2], [2], 2]);
});

test("a game with no moves has one moment", () => {
  const timeline = new Timeline({ rows: 1, cols: 4, summary: "", moments: [{ ...QUIET, labels: [[0, "1*1."]] }] });
  expect([shown(timeline), timeline.timeOf(0), timeline.nextMistake()]).toEqual(["1 mine 1 0", 0, undefined]);
});

test("a playback starts over from the end, and makes each move at its own time", () => {
  vi.useFakeTimers();
  const timeline = lostGame();
  const player = playback(timeline, () => {}, new AbortController().signal);
  player.play();
  const after = (milliseconds: number) => {
    vi.advanceTimersByTime(milliseconds);
    return timeline.made;
  };
  expect([timeline.made, after(1990), after(20), after(480), after(20)]).toEqual([0, 1, 2, 2, 3]);
  expect(player.isPlaying()).toBe(false);
});

test("a playback ends with its view", () => {
  vi.useFakeTimers();
  const [timeline, view] = [lostGame(), new AbortController()];
  playback(timeline, () => {}, view.signal).play();
  view.abort();
  vi.advanceTimersByTime(5000);
  expect(timeline.made).toBe(0);
});
