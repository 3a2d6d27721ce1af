// All that passes between Python and the page. It mirrors session/protocol.py, which explains the fields.

import type { Cell } from "./board/cells";

// Up from the page: gestures

export interface Hello {
  type: "hello";
}

export interface Presence {
  type: "shown" | "hidden";
}

export interface Play {
  type: "reveal" | "flag" | "chord";
  cell: Cell;
}

export interface Press {
  type: "undo" | "redo" | "restart" | "hint" | "solve" | "pause" | "resume" | "exported";
}

export interface Switch {
  type: "odds" | "mines" | "no-guess" | "replay" | "review";
  on: boolean;
}

export interface NewGame {
  type: "new";
  level?: string;
  rows?: string;
  cols?: string;
  mines?: string;
}

export interface Reopen {
  type: "reopen";
  key: string;
}

export interface Export {
  type: "export";
  format: string;
}

export interface Import {
  type: "import";
  data: string;
}

export interface Confirm {
  type: "confirm";
  replace: boolean;
}

export interface AskTimes {
  type: "times";
  clear: boolean;
}

export interface CellEdit {
  type: "start" | "goal" | "mine" | "paint" | "land";
  cell: Cell;
  color?: number;
}

export type GameGesture =
  Hello | Presence | Play | Press | Switch | NewGame | Reopen | Export | Import | Confirm | AskTimes;

export interface Envelope {
  sender: string;
  serial: number;
  made_at: number;
  game?: number;
}

// Down from Python: snapshots. Python's None comes as null, but in JupyterLite as undefined.

export interface Acknowledgement {
  answers: number;
  answered: Record<string, number>;
  error: string;
}

export interface Note {
  text: string;
  cell?: Cell | null;
  kind?: "safe" | "guess" | "mistake" | null;
  numbers: Cell[];
  named: Cell[];
  mines: Cell[];
  hints: number;
}

export interface GameUnderWay {
  key: string;
  name: string;
  played: string;
}

export interface GameSnapshot {
  game: number;
  revision: number;
  view: string[];
  status: "ready" | "playing" | "won" | "lost";
  level: string;
  mines: number;
  mines_left: number;
  clicks: number;
  elapsed: number;
  start?: Cell | null;
  paused: boolean;
  unattended: boolean;
  assisted: boolean;
  games: GameUnderWay[];
  offer: boolean;
  warning: string;
  can_undo: boolean;
  can_redo: boolean;
  can_replay: boolean;
  no_guess: boolean;
  question_marks: boolean;
  note: Note;
  news: string;
  asking: boolean;
  show_odds: boolean;
  odds?: string | null;
  devel: boolean;
  show_mines: boolean;
  mine_map?: string[] | null;
}

// Down from Python: replies

export interface ExportReply {
  export: string;
  warning: string;
}

export interface Win {
  time: string;
  bbbv: number;
  clicks: number;
  date: string;
  is_new: boolean;
}

export interface TimesList {
  level: string;
  no_guess: boolean;
  played: number;
  won: number;
  wins: Win[];
}

export interface TimesReply {
  times: TimesList[];
  why_not_counted: string;
}
