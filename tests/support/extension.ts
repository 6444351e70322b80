import type { Page, Worker } from '@playwright/test'
import type { CheckRequest } from '../../extension/browser/src/protocol.js'
import type { Settings } from '../../extension/browser/src/settings.js'

export async function serviceWorker(page: Page): Promise<Worker> {
  const context = page.context()
  return context.serviceWorkers()[0] ?? context.waitForEvent('serviceworker')
}

export async function storeSettings(page: Page, settings: Partial<Settings>): Promise<void> {
  const worker = await serviceWorker(page)
  await worker.evaluate((it) => chrome.storage.local.set({ settings: it }), {
    version: 1,
    ...settings,
  })
}

/** Everything that the extension has stored, as JSON. */
export async function stored(page: Page): Promise<string> {
  const worker = await serviceWorker(page)
  return JSON.stringify(await worker.evaluate(() => chrome.storage.local.get()))
}

/** Opens one of the extension's own pages in a new tab. */
export async function openOwnPage(beside: Page, name: string): Promise<Page> {
  const page = await beside.context().newPage()
  await page.goto(new URL(`${name}.html`, (await serviceWorker(beside)).url()).href)
  return page
}

/** The toolbar is out of a test's reach, so the popup is opened in a tab behind the page. */
export async function openPopup(page: Page): Promise<Page> {
  const popup = await openOwnPage(page, 'popup')
  await page.bringToFront()
  await popup.reload()
  return popup
}

/** The title of each offscreen document, which names the back end that its checker runs on. */
export async function engineTitles(page: Page): Promise<string[]> {
  const session = await page.context().newCDPSession(page)
  const { targetInfos } = await session.send('Target.getTargets')
  await session.detach()
  return targetInfos.filter(({ url }) => url.endsWith('/offscreen.html')).map(({ title }) => title)
}

/** Starts listening beside the engine, and returns the way to read every check that it is sent. */
export async function watchChecks(page: Page): Promise<() => Promise<CheckRequest[]>> {
  const listener = await openOwnPage(page, 'privacy')
  const requests = await listener.evaluateHandle(() => {
    const requests: CheckRequest[] = []
    chrome.runtime.onConnect.addListener((port) => {
      port.onMessage.addListener((request: CheckRequest) => requests.push(request))
    })
    return requests
  })
  // A listener that never answers would keep a content script from waking the real engine.
  await listener.evaluate(() => chrome.runtime.sendMessage({ type: 'wake' }))
  await page.bringToFront()
  return () => requests.jsonValue()
}
