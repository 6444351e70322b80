import type { Platform } from './platform.js'
import type { FromWorker } from './protocol.js'

export const browser: Platform = {
  // A request resolves a relative address as `fetch` would here; the worker's base is another.
  resolve: (address) => new URL(new Request(address).url),

  cores: () => navigator.hardwareConcurrency,

  spawn(onMessage, onError) {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => onMessage(data)
    // Once the worker runs it reports its own errors, so this one means that it never did.
    worker.onerror = () => onError("The checker's worker script could not be loaded.")
    return {
      send: (message) => worker.postMessage(message),
      terminate: () => worker.terminate(),
    }
  },
}
