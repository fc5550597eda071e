import { once } from "node:events";
import type { Server } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from "node:timers/promises";
import { endsWithin } from "../primitives/waiting.ts";

const IDLE_SWEEP_MS = 100;
/** The usual length of the system's queue of connections that have not been accepted yet. */
const BACKLOG = 511;

/** The sockets of `serve`: it cuts those that are not read, and ends the rest without losing a request. */
export class Connections {
  readonly #server: Server;
  readonly #sockets = new Set<Socket>();
  #accepted = 0;

  constructor(server: Server, sendTimeoutMs: number) {
    this.#server = server;
    server.on("connection", (socket) => {
      this.#accepted++;
      this.#sockets.add(socket.once("close", () => this.#sockets.delete(socket)));
    });
    const watch = setInterval(() => this.#watchWrites(sendTimeoutMs), sendTimeoutMs / 4).unref();
    server.once("close", () => clearInterval(watch));
  }

  /** Takes the connections that are already queued, which closing would reset, and then no more. */
  async stopAccepting(): Promise<void> {
    this.#server.prependListener("request", (_, response) => response.setHeader("connection", "close"));
    const last = this.#accepted + BACKLOG;
    // Node may accept only one each time the event loop goes round.
    for (let seen = -1; seen !== this.#accepted && this.#accepted < last; ) {
      seen = this.#accepted;
      await afterReading();
    }
    this.#server.close();
  }

  /** Closes each connection as it falls idle. What outlasts `ms` is cut. */
  async drain(ms: number): Promise<void> {
    const closed = Promise.all(Array.from(this.#sockets, (socket) => once(socket, "close").catch(() => {})));
    const sweeping = this.#sweep();
    await endsWithin(closed, ms);
    this.#server.closeAllConnections();
    await sweeping;
  }

  /**
   * Node destroys a socket that makes no progress within its timeout. Only one with bytes waiting has a timeout, since
   * a socket is also quiet while its operation runs or its subscription has no news.
   */
  #watchWrites(sendTimeoutMs: number): void {
    for (const socket of this.#sockets) {
      const isWatched = socket.timeout === sendTimeoutMs;
      const isWriting = socket.writableLength > 0;
      if (isWriting !== isWatched) socket.setTimeout(isWriting ? sendTimeoutMs : 0);
    }
  }

  async #sweep(): Promise<void> {
    while (this.#sockets.size > 0) {
      await sleep(IDLE_SWEEP_MS);
      await afterReading();
      this.#server.closeIdleConnections();
      // Browsers and proxies connect ahead of need, and Node does not count such a connection as idle.
      for (const socket of this.#sockets) if (socket.bytesRead === 0) socket.destroy();
    }
  }
}

/** Waits until the event loop has polled the sockets, from whichever phase it is in now. */
async function afterReading(): Promise<void> {
  await yieldToEventLoop();
  await yieldToEventLoop();
}
