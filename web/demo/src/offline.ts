import { offlineNote } from './elements.js'

/** Call this once the model has arrived: the service worker then finds it in the HTTP cache. */
export async function keepForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register('service-worker.js')
    await navigator.serviceWorker.ready
    offlineNote.hidden = false
  } catch {
    // Insecure pages and some private windows have no service workers. The page works all the same.
  }
}
