// What a page keeps between visits, in the browser's localStorage, or over a reload in its sessionStorage.

const PREFIX = "minesweeper-widget ";

export class Store {
  /** What the browser would not keep. It lasts as long as the page. */
  private readonly refused = new Map<string, string>();

  constructor(
    private readonly area: "localStorage" | "sessionStorage",
    private readonly onRefusal = () => {},
  ) {}

  read(key: string): string | undefined {
    return this.refused.get(key) ?? this.use((storage) => storage.getItem(PREFIX + key) ?? undefined);
  }

  write(key: string, text: string): void {
    this.refused.set(key, text);
    this.use((storage) => {
      storage.setItem(PREFIX + key, text);
      this.refused.delete(key);
    });
  }

  /** The value that `writeJson` kept, or undefined if there is none or it is damaged. */
  readJson(key: string): unknown {
    try {
      return JSON.parse(this.read(key) ?? "");
    } catch {
      return undefined;
    }
  }

  writeJson(key: string, value: unknown): void {
    this.write(key, JSON.stringify(value));
  }

  /** Calls `action` with each key that another tab writes. */
  onWriteElsewhere(action: (key: string) => void): void {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(PREFIX) && newValue !== null) action(key.slice(PREFIX.length));
    });
  }

  /** A browser that blocks storage throws at the first mention of it, and one whose storage is full at a write. */
  private use<Result>(action: (storage: Storage) => Result): Result | undefined {
    try {
      return action(window[this.area]);
    } catch {
      this.onRefusal();
    }
  }
}
