// Python's data folder, kept in the browser's IndexedDB with one entry for each file.
//
// Python uses the folder only inside a transaction, which reads the files first and stores the changed ones last. A
// browser runs such transactions one at a time across all its tabs, so no tab overwrites what it has not seen.

/** The part of Emscripten's file system that is needed here. */
export interface FileSystem {
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  stat(path: string): { mode: number };
  isDir(mode: number): boolean;
  readFile(path: string, options: { encoding: "utf8" }): string;
  writeFile(path: string, text: string): void;
  unlink(path: string): void;
}

/** Each file's text, by its path in the folder. */
type Files = Map<string, string>;

const [DATABASE, STORE] = ["minesweeper-widget", "data-folder"];
const FAILURES_TO_WARN = 2;

export class DataFolder {
  /** What the browser held at the end of the last transaction. */
  private stored: Files = new Map();
  private database?: IDBDatabase;
  private failures = 0; // In a row.

  /** `onStorage` is told when the browser will not keep the files, and when it will again. */
  constructor(
    private readonly disk: FileSystem,
    private readonly root: string,
    private readonly onStorage: (isKept: boolean) => void,
  ) {
    disk.mkdirTree(root);
  }

  /** Runs `work` on the folder as the browser has it, and stores what that changes. */
  async use<Result>(work: () => Result): Promise<Result> {
    // The database is not open at first, and iOS closes that of a page in the background.
    const tryAgain = () => this.connect().then(() => this.begin());
    const store = await this.begin()
      .catch(tryAgain)
      .catch(() => this.fail());
    const result = work();
    if (store) this.commit(store);
    return result;
  }

  private async connect(): Promise<void> {
    this.database?.close();
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
    this.database = await resultOf(request);
  }

  /** Starts a transaction, and takes over what other tabs have changed since the last. */
  private async begin(): Promise<IDBObjectStore> {
    if (!this.database) throw new Error("The database is not open");
    const store = this.database.transaction(STORE, "readwrite").objectStore(STORE);
    const entries: { path: string; text: string }[] = await resultOf(store.getAll());
    const files = new Map(entries.map(({ path, text }) => [path, text]));
    for (const path of differences(this.stored, files)) this.write(path, files.get(path));
    this.stored = files;
    return store;
  }

  /** Changes that the browser does not take are tried again by the next transaction. */
  private commit(store: IDBObjectStore): void {
    const files = new Map(this.read(""));
    store.transaction.onabort = () => this.fail();
    store.transaction.oncomplete = () => {
      if (this.failures >= FAILURES_TO_WARN) this.onStorage(true);
      [this.stored, this.failures] = [files, 0];
    };
    try {
      for (const path of differences(this.stored, files)) {
        if (files.has(path)) store.put({ path, text: files.get(path) });
        else store.delete(path);
      }
      store.transaction.commit();
    } catch {
      // The database was closed while Python worked, which aborts the transaction.
    }
  }

  private fail(): void {
    if (++this.failures === FAILURES_TO_WARN) this.onStorage(false);
  }

  private read(folder: string): [path: string, text: string][] {
    const names = this.disk.readdir(`${this.root}/${folder}`).filter((name) => name !== "." && name !== "..");
    return names.flatMap((name) => {
      const file = `${this.root}/${folder}${name}`;
      if (this.disk.isDir(this.disk.stat(file).mode)) return this.read(`${folder}${name}/`);
      return [[`${folder}${name}`, this.disk.readFile(file, { encoding: "utf8" })]];
    });
  }

  /** With no text, the file is removed. */
  private write(path: string, text: string | undefined): void {
    const file = `${this.root}/${path}`;
    this.disk.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    this.disk.writeFile(file, text ?? "");
    if (text === undefined) this.disk.unlink(file);
  }
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
}

/** The paths of the files that are new, changed or gone. */
function differences(before: Files, after: Files): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}
