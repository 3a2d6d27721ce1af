// Passes the Play page's gestures to Python in order, and draws the board from a bookmark until Python has caught up.

import type { Acknowledgement, Envelope, GameGesture, GameSnapshot } from "../src/protocol";
import { afterNewGame, type Bookmark, bookmarkOf, snapshotOf } from "./bookmark";
import type { State, Update } from "./model";
import type { Python } from "./python";

export type Message = GameGesture & Envelope;

/** What `open_board` and `answer` in tools/site/worker/play.py give. */
interface Answer extends Update {
  /** Of the game's file, while the game is under way. */
  key: string | null;
}

/** A board that is drawn ahead of Python. */
interface Forecast {
  bookmark: Bookmark;
  snapshot: GameSnapshot & Partial<Acknowledgement>;
  /** Python's number for it, once it has been dealt. One that turns out to be gone, or is refused, never gets one. */
  number?: number;
}

interface Events {
  draw(state: State): void;
  /** `bookmark` or `early` has changed. */
  onBookmark(): void;
}

const FIRST_GAME = 1; // As `open_board` numbers it, so the view sees no change of game when Python catches up.

export const isPlayers = ({ type }: GameGesture): boolean => !["hello", "shown", "hidden"].includes(type);
const snapshotIn = ({ state }: Update) => state._snapshot as (GameSnapshot & Acknowledgement) | undefined;

/** The snapshot of the board that a page opens on. */
export const firstSnapshot = (bookmark: Bookmark): GameSnapshot => ({ ...snapshotOf(bookmark), game: FIRST_GAME });

export class Relay {
  /** Of the board that is drawn. */
  bookmark: Bookmark;
  /** The player's gestures so far, until Python has started. */
  early?: Message[] = [];
  private forecast?: Forecast;
  private readonly queue: Message[] = []; // Python is at work on the first.
  private turn: Promise<unknown>;
  private held: Answer = { state: {}, key: null }; // What Python has said, and the page has yet to draw.

  /** Has Python open the board of a bookmark, which the page has drawn already. */
  constructor(
    private readonly python: Python,
    readonly opened: Bookmark,
    private readonly events: Events,
  ) {
    const forecast: Forecast = { bookmark: opened, snapshot: firstSnapshot(opened) };
    [this.bookmark, this.forecast] = [opened, forecast];
    this.turn = python.call<Answer>("open_board", opened).then((answer) => {
      if (answer.key || !opened.game) forecast.number = snapshotIn(answer)?.game;
      this.early = undefined;
      events.onBookmark();
    });
  }

  /** Whether Python has yet to answer something that the player has done or seen. */
  get isBehind(): boolean {
    return this.forecast !== undefined || this.queue.some(isPlayers);
  }

  send(message: Message): Promise<Update> {
    const aimedAt = this.forecast;
    const dealt = aimedAt && isPlayers(message) ? this.drawAhead(message, aimedAt) : undefined;
    this.queue.push(message);
    const answered = this.turn.then(async () => {
      const answer = await this.ask(aimedAt ? aimed(message, aimedAt) : message);
      if (dealt && !snapshotIn(answer)?.error) dealt.number = snapshotIn(answer)?.game;
      // Python learns the page's time from its latest message, which may have waited for seconds.
      if (this.forecast?.bookmark.game && this.queue.length === 1) {
        await this.ask({ type: "hello", sender: message.sender, made_at: performance.now() / 1000 });
      }
      this.queue.shift();
      return { reply: answer.reply, state: this.forecast && this.queue.length ? {} : this.release() };
    });
    this.turn = answered;
    return answered;
  }

  private async ask(message: unknown): Promise<Answer> {
    const answer = await this.python.call<Answer>("answer", message);
    this.held = { state: { ...this.held.state, ...answer.state }, key: answer.key };
    return answer;
  }

  /** Gives Python's latest state, which takes the place of any forecast. */
  private release(): State {
    const [{ state, key }, snapshot] = [this.held, snapshotIn(this.held)];
    this.held = { state: {}, key };
    if (snapshot) {
      [this.bookmark, this.forecast] = [bookmarkOf(snapshot, key), undefined];
      this.events.onBookmark();
    }
    return state;
  }

  /** Draws a new board or a switch, as the view itself draws clicks that wait. Gives the new board, if there is one. */
  private drawAhead(message: Message, before: Forecast): Forecast | undefined {
    const bookmark = message.type === "new" ? afterNewGame(before.bookmark, message) : undefined;
    let board = before;
    if (bookmark) {
      const answered = { [message.sender]: message.serial }; // So the clicks on the last board are not drawn on this.
      board = { bookmark, snapshot: { ...snapshotOf(bookmark), game: before.snapshot.game + 1, answered } };
    } else if (message.type === "no-guess") {
      board.bookmark = { ...board.bookmark, no_guess: message.on };
      board.snapshot = { ...board.snapshot, no_guess: message.on };
    } else if (message.type === "odds") {
      board.snapshot = { ...board.snapshot, show_odds: message.on };
    }
    [this.bookmark, this.forecast] = [board.bookmark, board];
    this.early?.push(message);
    this.events.onBookmark();
    queueMicrotask(() => this.events.draw({ _snapshot: board.snapshot })); // Not now: the view is still sending.
    return bookmark && board;
  }
}

/** A message with Python's number for its board. A move in a game that is gone must not land on another. */
function aimed(message: Message, { number }: Forecast): Message {
  if (number !== undefined) return { ...message, game: number };
  const needsNoGame = ["new", "no-guess", "import", "times"].includes(message.type);
  return needsNoGame ? message : { ...message, type: "hello" };
}
