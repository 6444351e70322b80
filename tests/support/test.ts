import { test as base, expect, type Page } from '@playwright/test'
import { serviceWorker } from './extension.js'
import { Rig, type Setup } from './rig.js'
import type { Site } from './site.js'

export { expect, type Setup }

export interface Session {
  page: Page
  site: Site
  /** Closes the browser, and gives a page of a new one with the same profile. */
  restart: () => Promise<Page>
}

export type Start = (setup?: Setup) => Promise<Session>

interface TestFixtures {
  /** Gives the test a browser of its own. */
  start: Start
  /** A new tab in a browser that tests share, with dist/web and the editors served. */
  web: Session
  /** The same with the extension loaded, its settings at their defaults. */
  extension: Session
}

/**
 * A test fails if a page had an uncaught error. It, or the run if the browser is shared, also fails
 * if anything in the browser asked another origin for anything.
 */
export const test = base.extend<TestFixtures, Record<'webRig' | 'extensionRig', Rig>>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern
  start: async ({}, use) => {
    let rig: Rig | undefined
    await use(async (setup = {}) => {
      if (rig) throw new Error('A test can start only one browser.')
      return openSession((rig = await Rig.create(setup)))
    })
    await rig?.dispose()
  },
  webRig: [shared({ product: 'web' }), { scope: 'worker' }],
  extensionRig: [shared({ product: 'chrome' }), { scope: 'worker' }],
  web: ({ webRig }, use) => lendTab(webRig, use),
  extension: ({ extensionRig }, use) =>
    lendTab(extensionRig, async (session) => {
      const worker = await serviceWorker(session.page)
      await worker.evaluate(() => chrome.storage.local.clear())
      await use(session)
    }),
})

function shared(setup: Setup) {
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern
  return async ({}, use: (rig: Rig) => Promise<void>) => {
    const rig = await Rig.create({ ...setup, model: 'shipped', editors: true })
    await use(rig)
    await rig.dispose()
  }
}

async function lendTab(rig: Rig, use: (session: Session) => Promise<void>): Promise<void> {
  const session = await openSession(rig)
  await use(session)
  const [, ...opened] = session.page.context().pages()
  for (const page of opened) await page.close()
  rig.expectNoErrors()
}

async function openSession(rig: Rig): Promise<Session> {
  const restart = () => rig.closeBrowser().then(() => rig.newPage())
  return { page: await rig.newPage(), site: rig.site, restart }
}
