// The words in which the page speaks of each problem.

import type { Lesson } from "./recording";

interface Words {
  /** What a cell is once the fill has dealt with it. */
  done: string;
  count: string;
  question: string;
  editSwitch: string;
  editAdvice: string;
  /** The legend's entries. */
  marks: string[];
}

export const WORDS: Record<Lesson["problem"], Words> = {
  minesweeper: {
    done: "open",
    count: "Cells opened",
    question: "Which cell opens next?",
    editSwitch: "Edit mines",
    editAdvice: "Click a cell to put or take a mine.",
    marks: ["start", "current", "waiting", "seen", "mine"],
  },
  paint: {
    done: "painted",
    count: "Cells painted",
    question: "Which cell is painted next?",
    editSwitch: "Edit picture",
    editAdvice: "Click a cell to give it the brush's colour.",
    marks: ["start", "current", "waiting", "seen"],
  },
  islands: {
    done: "found",
    count: "Land found",
    question: "Which cell of land is found next?",
    editSwitch: "Edit land",
    editAdvice: "Click a cell to turn it into land or water.",
    marks: ["current", "waiting", "seen"],
  },
};
