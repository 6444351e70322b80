// Keeps a whole copy of one build, for when the host cannot be reached. It stores nothing else.

export {}

declare const self: ServiceWorkerGlobalScope
/** The build fills these in. The version is a hash of the files, so a new build is a new script. */
declare const FILES: string[]
declare const VERSION: string

/** Several copies of the demo may share one origin, and so one store of caches. */
const PREFIX = `emend ${self.registration.scope} `

async function keepCopy(): Promise<void> {
  const gpu = (self.navigator as Partial<WorkerNavigator>).gpu
  const hasGpu = Boolean(await gpu?.requestAdapter())
  const needed = FILES.filter((path) => hasGpu || !path.includes('/webgpu/'))
  const cache = await caches.open(PREFIX + VERSION)
  // All or nothing, so that the copy is never part of one model and part of another.
  await cache.addAll(needed.map((path) => new Request(path, { cache: 'no-cache' })))
  await self.skipWaiting()
}

async function dropOlderCopies(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + VERSION) await caches.delete(name)
  }
  await self.clients.claim()
}

/** The host comes first, so that nobody who is online sees an old version. */
async function respond(request: Request): Promise<Response> {
  const response = await fetch(request).catch(() => Response.error())
  if (response.type !== 'error' && response.status < 500) return response
  const { pathname } = new URL(request.url)
  const path = pathname.endsWith('/') ? `${pathname}index.html` : pathname
  return (await caches.match(path, { cacheName: PREFIX + VERSION, ignoreVary: true })) ?? response
}

self.addEventListener('install', (event) => event.waitUntil(keepCopy()))
self.addEventListener('activate', (event) => event.waitUntil(dropOlderCopies()))
self.addEventListener('fetch', (event) => event.respondWith(respond(event.request)))
