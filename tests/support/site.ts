import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import sirv from 'sirv'
import { REPOSITORY } from './products.js'

/** Nothing is served from the root, so an absolute path anywhere in the demo breaks the tests. */
const BASE = '/some/sub-path/'

export interface Site {
  /** Ends with a slash. */
  url: string
  /** The paths asked for so far, relative to `url`. */
  requests: string[]
  close(): void
}

/** A static host on this machine, with the files of tests/pages and of the given folders. */
export async function serve(...folders: string[]): Promise<Site> {
  const handlers = [join(REPOSITORY, 'tests/pages'), ...folders].map((folder) =>
    sirv(folder, { dev: true }),
  )
  const requests: string[] = []

  const server = createServer((request, response) => {
    const path = request.url?.startsWith(BASE) ? request.url.slice(BASE.length) : undefined
    if (path !== undefined) requests.push(path)
    request.url = `/${path ?? ''}`

    const remaining = path === undefined ? [] : [...handlers]
    function tryNext(): void {
      const handler = remaining.shift()
      if (handler) handler(request, response, tryNext)
      else response.writeHead(404).end()
    }
    tryNext()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`,
    requests,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
