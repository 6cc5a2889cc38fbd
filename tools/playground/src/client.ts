// The page's side of the worker.

import { proxy, wrap } from "comlink";
import type { Remote } from "comlink";

import engineUrl from "../../../build/wasm/engine.wasm?url&inline";
import type { Service } from "./worker";
import EngineWorker from "./worker?worker&inline";

const module = WebAssembly.compileStreaming(fetch(engineUrl));

export class Stopped extends Error {}

export class Client {
  readonly #progress: (share: number) => void;
  readonly #waiting = new Set<(reason: Error) => void>();
  #running: { worker: Worker; service: Remote<Service>; started: Promise<void> } | undefined;

  constructor(progress: (share: number) => void) {
    this.#progress = progress;
  }

  get busy(): boolean {
    return this.#waiting.size > 0;
  }

  /** Rejects with `Stopped` if `stop` comes first. */
  use<T>(job: (service: Remote<Service>) => Promise<T>): Promise<T> {
    const { service, started } = (this.#running ??= this.#start());
    return new Promise<T>((resolve, reject) => {
      this.#waiting.add(reject);
      started
        .then(() => job(service))
        .then(
          (result) => {
            this.#waiting.delete(reject);
            resolve(result);
          },
          (cause: unknown) => {
            // The WebAssembly build has no exceptions, so it aborts when memory runs out.
            reject(new Error("This needs more memory than a web page can have.", { cause }));
            this.stop();
          },
        );
    });
  }

  /** Ends whatever the engine is doing. The next job starts it afresh. */
  stop(): void {
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#waiting) reject(new Stopped());
    this.#waiting.clear();
  }

  #start(): { worker: Worker; service: Remote<Service>; started: Promise<void> } {
    const worker = new EngineWorker();
    const service = wrap<Service>(worker);
    const started = module.then((compiled) => service.start(compiled, proxy(this.#progress)));
    return { worker, service, started };
  }
}
