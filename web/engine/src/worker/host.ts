import type { Read } from './download.js'

/** What a worker needs of a browser or of Node. */
export interface Host {
  read: Read
  /** Sends a message to whoever started this worker. */
  send(message: unknown, transfer?: ArrayBuffer[]): void
  /** Starts another worker on the same script. */
  spawn(onMessage: (message: never) => void, onError: (reason: string) => void): Child
}

export interface Child {
  send(message: unknown, transfer: ArrayBuffer[]): void
  terminate(): void
}
