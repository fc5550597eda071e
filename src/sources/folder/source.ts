import { WikiError } from "../../errors.ts";
import type { Mirror } from "../../mirror/mirror.ts";
import type { Folder } from "../../mirror/model.ts";
import { now } from "../../primitives/clock.ts";
import { after, type Maybe } from "../../primitives/maybe.ts";
import { endsWithin } from "../../primitives/waiting.ts";
import type { Run } from "../run.ts";
import type { Reader, Source, SyncState, WorkspaceInfo } from "../source.ts";
import { type FolderOptions, Follower } from "./follower.ts";
import { FolderReader } from "./reader.ts";

/** How long a run waits to see whether a folder that was missing is back. */
const RETRY_WAIT_MS = 1000;

/** A folder of notes as one workspace. */
export class FolderSource implements Source {
  readonly lastListed: WorkspaceInfo[];
  readonly #options: FolderOptions;
  readonly #follower: Follower;

  constructor(options: FolderOptions) {
    this.lastListed = [{ guid: options.workspaceGuid, name: options.name, isWikiEnabled: true }];
    this.#options = options;
    this.#follower = new Follower(options);
  }

  workspaces(): WorkspaceInfo[] {
    return this.lastListed;
  }

  refresh(): void {}

  home(): string {
    return this.#options.workspaceGuid;
  }

  folders(_: string, run: Run): Maybe<Folder[]> {
    return after(this.#admit(run), (mirror) => mirror.state<Folder[]>("folders") ?? []);
  }

  open(_: string, run: Run): Maybe<Reader> {
    return after(this.#admit(run), (mirror) => new FolderReader(this.#follower, mirror, this.#options.wholeNotes));
  }

  loading(_: string): SyncState | undefined {
    if (this.isReady()) return undefined;
    const { failure } = this.#follower;
    const notice = failure ? this.#unreadable(failure).message : null;
    return { isComplete: false, pagesDone: 0, pagesTotal: null, hasWholeNotes: false, notice };
  }

  isReady(): boolean {
    return this.#follower.mirror !== undefined;
  }

  close(): Promise<void> {
    return this.#follower.close();
  }

  /** A watcher misses much, such as a remount. So a run has the folder checked, but waits for that only if it must. */
  #admit(run: Run): Maybe<Mirror> {
    const follower = this.#follower;
    const { mirror, failure, listedAt } = follower;
    // The first load is waited for however long it takes.
    if (!mirror && !failure) return follower.ready().then(() => this.#admit(run));
    if (mirror && run.holds(mirror)) return mirror;
    if (listedAt >= (failure ? run.startedAt : run.notBefore(run.limits.freshMs))) return this.#hold(run);
    const check = follower.check();
    if (!failure && !run.readsThrough) return this.#hold(run);
    return endsWithin(check, failure ? RETRY_WAIT_MS : run.limits.timeoutMs).then((hasEnded) => {
      if (!hasEnded) throw this.#unreadable(follower.failure ?? "listing it took too long");
      return this.#hold(run);
    });
  }

  #hold(run: Run): Maybe<Mirror> {
    const follower = this.#follower;
    const { mirror, failure, lock } = follower;
    if (failure) throw this.#unreadable(failure);
    const obstacle = mirror ? lock.obstacleFor(run) : follower.ready();
    if (!mirror || obstacle) return Promise.resolve(obstacle).then(() => this.#hold(run));
    const { freshMs } = run.limits;
    const isCurrent = (): boolean => follower.mirror === mirror && lock.isFree && now() < follower.listedAt + freshMs;
    run.use({ mirror, isCurrent, isReadOnly: true });
    return mirror;
  }

  #unreadable(cause: string): WikiError {
    return new WikiError(`The folder ${this.#options.name} could not be read (${cause}).`, {
      code: "UPSTREAM_UNAVAILABLE",
    });
  }
}
