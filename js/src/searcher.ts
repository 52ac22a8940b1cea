import type * as connect from "./connect-types.js";
import type * as dominoes from "./dominoes-types.js";
import { LinecallError } from "./errors.js";
import { Thread } from "./thread.js";
import { call } from "./verb.js";
import type { Verb } from "./verb-types.js";

/** The verbs that search, run in a worker so that a page stays alive. Calls take their turns. */
export class Searcher {
  readonly connect: { solve: connect.Solve; review: connect.ReviewGame } = {
    solve: this.#verb("connect solve"),
    review: this.#verb("connect review"),
  };

  readonly dominoes: {
    solve: dominoes.Solve;
    review: dominoes.ReviewHand;
    deduce: dominoes.Deduce;
  } = {
    solve: this.#verb("dominoes solve"),
    review: this.#verb("dominoes review"),
    deduce: this.#verb("dominoes deduce"),
  };

  #thread: Thread | undefined;

  #verb<Fields>(name: string): Verb<unknown, object, Fields> {
    return (record, options) => {
      if (!this.#thread || this.#thread.isStopped) this.#thread = new Thread();
      return this.#thread.watch(call(this.#thread.ask, name, record, options));
    };
  }

  /** Makes each call that has not ended fail at once, with the code `cancelled`. */
  cancel(): void {
    if (this.#thread?.isBusy) this.close();
  }

  /** The same, and an idle worker ends too. A later call starts a new one. */
  close(): void {
    this.#thread?.stop(new LinecallError("cancelled", "the search was cancelled"));
  }
}
