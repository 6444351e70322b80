// Chromium's own record of the network. Unlike Playwright's request events it has everything,
// whether a page, a worker or an offscreen document asked.

import { readFile } from 'node:fs/promises'

interface NetLog {
  constants: { logEventTypes: Record<string, number> }
  events: { type: number; params?: { url?: string; initiator?: string } }[]
}

/** What the site or an extension requested from anywhere else. The browser must have closed. */
export async function readForeignRequests(path: string, siteUrl: string): Promise<string[]> {
  const { origin } = new URL(siteUrl)
  const { constants, events } = JSON.parse(await readFile(path, 'utf8')) as NetLog
  const requests = events.flatMap(({ type, params }) =>
    type === constants.logEventTypes.URL_REQUEST_START_JOB && params?.url && params.initiator
      ? [{ url: params.url, initiator: params.initiator }]
      : [],
  )
  if (!requests.some(({ initiator }) => initiator === origin)) {
    throw new Error("The network log lacks even the site's own requests: has its format changed?")
  }

  // The rest is the browser's own traffic. A sandboxed frame or a data: worker has "null".
  const isOurs = (initiator: string) =>
    initiator === origin ||
    initiator.startsWith('null') ||
    initiator.startsWith('chrome-extension:')
  const foreign = requests.filter(
    ({ url, initiator }) => isOurs(initiator) && new URL(url).origin !== origin,
  )
  return [...new Set(foreign.map(({ url }) => url))].sort()
}
