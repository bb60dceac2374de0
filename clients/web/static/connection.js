// The WebSocket to the server. Reconnects after any closure but a normal one, which the server uses
// when the player's session has ended.

const CLOSE_CODE_NORMAL = 1000;
const INITIAL_RETRY_DELAY_MS = 500;
const MAX_RETRY_DELAY_MS = 10000;
// Sent after a connection closed without a resume token, to tell the server that the player may be
// in the middle of a line.
const NO_RESUME_TOKEN = "ticket none";
// Input typed during a restart is buffered up to this size. Any more is reported as lost.
const MAX_PENDING_BYTES = 4096;

/**
 * @typedef {object} ConnectionCallbacks
 * @property {() => void} onOpen
 * @property {(bytes: Uint8Array) => void} onOutput
 * @property {(willReconnect: boolean) => void} onClose
 */

export class Connection {
  /** @param {ConnectionCallbacks} callbacks */
  constructor(callbacks) {
    this.callbacks = callbacks;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.retryDelayMs = INITIAL_RETRY_DELAY_MS;
    this.retryTimer = 0;
    // The text message "ticket CODE" from a restarting server, which replaces the password on the
    // next connection. It is never written to storage.
    this.resumeToken = "";
    // Lets the server detect input that was lost when the previous connection closed.
    this.sentByteCount = 0;
    this.hasTyped = false;
    /** @type {number[]} */
    this.pendingBytes = [];
    // The back/forward cache could keep the socket open, and so the hero online.
    addEventListener("pagehide", () => this.socket?.close());
  }

  openSocket() {
    if (this.socket) return;
    clearTimeout(this.retryTimer);
    // A relative URL lets a reverse proxy serve the client and the socket under any path.
    const url = new URL("play", location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";

    const socket = (this.socket = new WebSocket(url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      if (this.resumeToken) this.sendMessage(`${this.resumeToken} ${this.sentByteCount}`);
      this.resumeToken = "";
      this.sentByteCount = 0;
      this.callbacks.onOpen();
      this.sendBytes(Uint8Array.from(this.pendingBytes.splice(0)));
    };
    socket.onmessage = ({ data }) => {
      this.retryDelayMs = INITIAL_RETRY_DELAY_MS;
      if (typeof data === "string") this.resumeToken = data;
      else this.callbacks.onOutput(new Uint8Array(data));
    };
    socket.onclose = ({ code }) => {
      this.socket = null;
      const willReconnect = code !== CLOSE_CODE_NORMAL;
      if (willReconnect) {
        if (this.hasTyped) this.resumeToken ||= NO_RESUME_TOKEN;
        this.scheduleReconnect();
      }
      this.callbacks.onClose(willReconnect);
    };
  }

  scheduleReconnect() {
    // Exponential backoff with jitter, so that a restart does not cause a burst of reconnections.
    const delayMs = this.retryDelayMs * (0.5 + Math.random());
    this.retryTimer = setTimeout(() => this.openSocket(), delayMs);
    this.retryDelayMs = Math.min(2 * this.retryDelayMs, MAX_RETRY_DELAY_MS);
  }

  /** @param {string} keys */
  sendKeys(keys) {
    this.hasTyped = true;
    this.sendBytes(new TextEncoder().encode(keys));
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  sendBytes(bytes) {
    if (!this.resumeToken) {
      this.sentByteCount += bytes.length;
      if (bytes.length > 0) this.sendMessage(bytes);
    } else if (this.resumeToken !== NO_RESUME_TOKEN) {
      if (this.pendingBytes.length + bytes.length > MAX_PENDING_BYTES) this.sentByteCount++;
      else this.pendingBytes.push(...bytes);
    }
  }

  /** @param {{cols: number, rows: number}} size */
  sendSize({ cols, rows }) {
    this.sendMessage(`${cols} ${rows}`);
  }

  /** @param {string | Uint8Array<ArrayBuffer>} message */
  sendMessage(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(message);
  }
}
