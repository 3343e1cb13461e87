// WebSockets to rooms, as streams of bytes that never block.

import { bytes, text } from "./wasm.js";

/** What a read or a write gives in place of a count of bytes. */
const [WOULD_BLOCK, FAILED] = [-1, -2];
/** Unsent bytes at which a write has to wait. */
const WINDOW = 64 << 10;

/** @typedef {{socket: WebSocket, inbox: Uint8Array[], hasOpened: boolean}} Connection */

/** @type {Map<number, Connection>} */
const connections = new Map();
let lastId = 0;

export const isConnected = () => connections.size > 0;

export const imports = {
  /** @type {(address: number, length: number) => number} */
  open_socket(address, length) {
    lastId += 1;
    try {
      const socket = new WebSocket(text(address, length));
      /** @type {Connection} */
      const connection = { socket, inbox: [], hasOpened: false };
      socket.binaryType = "arraybuffer";
      socket.onopen = () => (connection.hasOpened = true);
      socket.onmessage = ({ data }) => {
        if (data.byteLength) connection.inbox.push(new Uint8Array(data));
      };
      connections.set(lastId, connection);
    } catch {
      // The browser forbids this address. The first read reports the failure.
    }
    return lastId;
  },

  /** @type {(id: number, address: number, length: number) => number} */
  read_socket(id, address, length) {
    const connection = connections.get(id);
    if (!connection) return FAILED;
    const { socket, inbox, hasOpened } = connection;
    const message = inbox.shift();
    if (!message && socket.readyState !== WebSocket.CLOSED) return WOULD_BLOCK;
    if (!message) return hasOpened ? 0 : FAILED;
    if (message.length > length) inbox.unshift(message.subarray(length));
    bytes(address, length).set(message.subarray(0, length));
    return Math.min(length, message.length);
  },

  /** @type {(id: number, address: number, length: number) => number} */
  write_socket(id, address, length) {
    const socket = connections.get(id)?.socket;
    // A read reports a closed socket, once it has given all that came before.
    if (socket?.readyState !== WebSocket.OPEN || socket.bufferedAmount > WINDOW) return WOULD_BLOCK;
    socket.send(bytes(address, length));
    return length;
  },

  /** @param {number} id */
  close_socket(id) {
    connections.get(id)?.socket.close();
    connections.delete(id);
  },
};
