// What a `Searcher` runs. It answers each request in turn.

import { nodeModule } from "./files.js";
import { answer, type Reply, type Request } from "./request.js";

export type Outcome = { reply: Reply } | { thrown: unknown };

function serve(port: MessagePort): void {
  let last = Promise.resolve();
  port.onmessage = ({ data }: MessageEvent<Request>) => {
    const send = (outcome: Outcome): void => port.postMessage(outcome);
    last = last
      .then(() => answer(data))
      .then(
        (reply) => send({ reply }),
        (thrown) => send({ thrown }),
      );
  };
}

if ("postMessage" in globalThis) {
  serve(globalThis as unknown as MessagePort);
} else {
  nodeModule<{ parentPort: MessagePort }>("worker_threads").then((node) => serve(node.parentPort));
}
