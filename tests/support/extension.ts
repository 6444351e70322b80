import type { Page, Worker } from '@playwright/test'
import type { Settings } from '../../extension/browser/src/settings.js'

export async function serviceWorker(page: Page): Promise<Worker> {
  const context = page.context()
  return context.serviceWorkers()[0] ?? context.waitForEvent('serviceworker')
}

export async function storeSettings(page: Page, settings: Settings): Promise<void> {
  const worker = await serviceWorker(page)
  await worker.evaluate((settings) => chrome.storage.local.set({ settings }), settings)
}

/** The title of each offscreen document, which names the back end that its checker runs on. */
export async function engineTitles(page: Page): Promise<string[]> {
  const session = await page.context().newCDPSession(page)
  const { targetInfos } = await session.send('Target.getTargets')
  await session.detach()
  return targetInfos.filter(({ url }) => url.endsWith('/offscreen.html')).map(({ title }) => title)
}
