import { afterEach, expect, test, vi } from "vitest";
import { type Moment, playback, ReviewTimeline } from "./timeline";

const QUIET: Moment = {
  labels: [],
  odds: null,
  outside: null,
  text: "",
  next: null,
  verdict: null,
  better: null,
  wrong: [],
};

/** The map ".*..", played as: reveal (0, 0), flag (0, 3), reveal (0, 1). */
function lostGame(): ReviewTimeline {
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
  return new ReviewTimeline({ rows: 1, cols: 4, summary: "", moments: moments.map((each) => ({ ...QUIET, ...each })) });
}

function botsGame(): ReviewTimeline {
  const moments = [0, 1, 2].map((col): Moment => ({ ...QUIET, next: { cell: [0, col], at: col / 1e5 } }));
  return new ReviewTimeline({ rows: 1, cols: 4, summary: "", moments: [...moments, QUIET] });
}

function shown(timeline: ReviewTimeline): string {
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

test("from one mistake the search goes on to the next", () => {
  const moments = [0, 1, 2].map((): Moment => ({ ...QUIET, verdict: "needless-guess" }));
  const timeline = new ReviewTimeline({ rows: 1, cols: 4, summary: "", moments });
  timeline.goTo(1);
  expect(timeline.nextMistake()).toBe(2);
});

test("a game with no moves has one moment", () => {
  const timeline = new ReviewTimeline({
    rows: 1,
    cols: 4,
    summary: "",
    moments: [{ ...QUIET, labels: [[0, "1*1."]] }],
  });
  expect([shown(timeline), timeline.timeOf(0), timeline.nextMistake()]).toEqual(["1 mine 1 0", 0, undefined]);
});

test("a move is marked by its verdict, and a better cell is green only if it is safe", () => {
  const timeline = lostGame();
  const tonesAt = (made: number) => {
    timeline.goTo(made);
    return [0, 1, 2, 3].map((col) => timeline.lookOf()([0, col]).tone).join();
  };
  expect([0, 1, 2, 3].map(tonesAt)).toEqual(["guess,,,", ",,,", ",mistake,safe,", ",mistake,,"]);
});

test("a wrong flag is a mistake but no guess, and is marked as one at the move that it misled", () => {
  const moments: Partial<Moment>[] = [
    { next: { cell: [0, 0], at: 0 }, verdict: "wrong-flag" },
    { next: { cell: [0, 1], at: 1 }, verdict: "certain-mine", wrong: [[0, 0]] },
  ];
  const data = { rows: 1, cols: 4, summary: "", moments: moments.map((each) => ({ ...QUIET, ...each })) };
  const timeline = new ReviewTimeline(data);
  expect([timeline.mistakes, timeline.guesses]).toEqual([[0, 1], [1]]);
  expect(timeline.lookOf()([0, 0])).toMatchObject({ marks: "wrong", tone: "mistake" });
});

test.each([
  ["a player's moves at their own times", lostGame, [190, 20, 1980, 20, 480, 20]],
  ["a bot's moves one by one", botsGame, [190, 20, 180, 20, 180, 20]],
])("a playback starts over from the end, and makes %s", (_, game, waits) => {
  vi.useFakeTimers();
  const timeline = game();
  const player = playback(timeline, () => {}, new AbortController().signal);
  player.play();
  const after = (milliseconds: number) => {
    vi.advanceTimersByTime(milliseconds);
    return timeline.made;
  };
  expect(waits.map(after)).toEqual([0, 1, 1, 2, 2, 3]);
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
