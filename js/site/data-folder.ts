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

export class DataFolder {
  /** What the browser held at the end of the last transaction. */
  private stored: Files = new Map();

  private constructor(
    private readonly disk: FileSystem,
    private readonly root: string,
    private readonly database: IDBDatabase | undefined,
    private readonly onRefusal: () => void,
  ) {
    disk.mkdirTree(root);
  }

  /** `onRefusal` is called whenever the browser will not keep the files. They then last as long as the page. */
  static async open(disk: FileSystem, root: string, onRefusal: () => void): Promise<DataFolder> {
    const opening = new Promise<IDBDatabase>((resolve, reject) => {
      const request = indexedDB.open(DATABASE);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
    });
    return new DataFolder(disk, root, await opening.catch(() => undefined), onRefusal);
  }

  /** Runs `work` on the folder as the browser has it, and stores what that changes. */
  async use<Result>(work: () => Result): Promise<Result> {
    const store = await this.begin().catch(this.onRefusal);
    const result = work();
    if (store) this.commit(store);
    return result;
  }

  /** Starts a transaction, and takes over what other tabs have changed since the last. */
  private async begin(): Promise<IDBObjectStore> {
    if (!this.database) throw new Error("The browser gave no database");
    const store = this.database.transaction(STORE, "readwrite").objectStore(STORE);
    const entries = await new Promise<{ path: string; text: string }[]>((resolve, reject) => {
      const request = store.getAll();
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
    });
    const files = new Map(entries.map(({ path, text }) => [path, text]));
    for (const path of differences(this.stored, files)) this.write(path, files.get(path));
    this.stored = files;
    return store;
  }

  private commit(store: IDBObjectStore): void {
    const [before, files] = [this.stored, new Map(this.read(""))];
    for (const path of differences(before, files)) {
      if (files.has(path)) store.put({ path, text: files.get(path) });
      else store.delete(path);
    }
    this.stored = files;
    store.transaction.onabort = () => {
      this.stored = before; // So the next transaction tries these changes again.
      this.onRefusal();
    };
    store.transaction.commit();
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

/** The paths of the files that are new, changed or gone. */
function differences(before: Files, after: Files): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}
