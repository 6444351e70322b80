import type { FromWorker, ToWorker } from './protocol.js'

/** What a checker needs of a browser or of Node. */
export interface Platform {
  /** Makes an absolute URL of an address that the caller gave. */
  resolve(address: string | URL): URL
  cores(): number
  /** Starts a worker. `onError` gets what the worker could not report itself. */
  spawn(onMessage: (message: FromWorker) => void, onError: (reason: string) => void): Thread
}

export interface Thread {
  send(message: ToWorker): void
  /** Says whether anyone is waiting for an answer. */
  setBusy?(busy: boolean): void
  terminate(): void
}
