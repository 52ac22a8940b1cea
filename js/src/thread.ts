// One worker, in a browser or in Node, and the calls that wait for it.

import { LinecallError } from "./errors.js";
import { nodeModule } from "./files.js";
import type { Reply, Request } from "./request.js";
import type { Outcome } from "./worker.js";

interface AnyWorker {
  postMessage(request: Request): void;
  terminate(): unknown;
  /** Whether it keeps Node running. */
  ref?(): void;
  unref?(): void;
}

interface NodeWorker extends AnyWorker {
  on<Event>(name: string, listener: (event: Event) => void): NodeWorker;
}

async function spawn(
  take: (outcome: Outcome) => void,
  fail: (cause: unknown) => void,
): Promise<AnyWorker> {
  if ("Worker" in globalThis) {
    // Bundlers find the worker's code by just this expression.
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => take(data);
    worker.onerror = fail;
    return worker;
  }
  type Threads = { Worker: new (file: URL, options: object) => NodeWorker };
  const [node, file] = [await nodeModule<Threads>("worker_threads"), "./worker.js"];
  return new node.Worker(new URL(file, import.meta.url), { execArgv: [] })
    .on("message", take)
    .on("error", fail);
}

export class Thread {
  isStopped = false;

  /** For each request that was sent, in order, what takes its outcome. */
  readonly #awaited: ((outcome: Outcome) => void)[] = [];

  /** For each call that has not ended, what makes it fail. */
  readonly #calls = new Set<(error: unknown) => void>();

  readonly #worker: Promise<AnyWorker | undefined>;

  constructor() {
    const fail = (cause: unknown): undefined => {
      this.stop(new LinecallError("io", "the worker could not be run", { cause }));
    };
    this.#worker = spawn((outcome) => this.#awaited.shift()?.(outcome), fail).catch(fail);
  }

  get isBusy(): boolean {
    return this.#calls.size > 0;
  }

  readonly ask = async (request: Request): Promise<Reply> => {
    const worker = await this.#worker;
    const outcome = await new Promise<Outcome>((take) => {
      this.#awaited.push(take);
      worker?.postMessage(request);
    });
    if ("thrown" in outcome) throw outcome.thrown;
    return outcome.reply;
  };

  /** The result of a call, unless the thread is stopped first. */
  watch<Result>(call: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const count = (change: "add" | "delete"): void => {
        this.#calls[change](reject);
        this.#worker.then((worker) => (this.isBusy ? worker?.ref?.() : worker?.unref?.()));
      };
      count("add");
      call.finally(() => count("delete")).then(resolve, reject);
    });
  }

  stop(error: LinecallError): void {
    this.isStopped = true;
    this.#worker.then((worker) => worker?.terminate());
    for (const reject of this.#calls) reject(error);
    this.#calls.clear();
  }
}
