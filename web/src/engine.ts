// The page's side of a worker.

import type { Calls, Reply } from "./protocol";

const module = fetch("pspace_bg.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`the solver could not be loaded (${response.status})`);
  // Streaming would need the host to know the type of a .wasm file.
  return WebAssembly.compile(await response.arrayBuffer());
});

/** Answers one question at a time. A question that is stopped, or followed by another, never is. */
export class Engine {
  private worker?: Worker;
  private question?: object;

  /** The transposition table may take `mib` MiB. */
  constructor(
    private readonly mib: number,
    private readonly onProgress?: (nodes: number) => void,
  ) {}

  async ask<K extends keyof Calls>(name: K, ...parameters: Parameters<Calls[K]>) {
    const request = [name, ...parameters];
    this.stop();
    this.question = request;
    const compiled = await module;
    return new Promise<ReturnType<Calls[K]>>((resolve, reject) => {
      if (this.question !== request) return;
      if (!this.worker) {
        this.worker = new Worker("worker.js", { type: "module" });
        this.worker.postMessage({ module: compiled, mib: this.mib });
      }
      const receive = (reply: Reply) => {
        if (this.question !== request) return;
        if (typeof reply === "number") return this.onProgress?.(reply);
        if ("error" in reply && reply.crash) this.stop();
        this.question = undefined;
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.value as ReturnType<Calls[K]>);
      };
      this.worker.onmessage = ({ data }) => receive(data);
      this.worker.onerror = () => receive({ error: "the solver could not start", crash: true });
      this.worker.postMessage(request);
    });
  }

  /** A busy worker hears no message, and a static host gives no shared memory, so it is ended. */
  stop() {
    if (!this.question) return;
    this.worker?.terminate();
    this.worker = this.question = undefined;
  }
}
