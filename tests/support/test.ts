import { test as base, expect, type Page } from '@playwright/test'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchChromium } from './chromium.js'
import { readForeignRequests } from './net-log.js'
import { copyProduct, type Model, type Product } from './products.js'
import { serve, type Site } from './site.js'

export { expect }

export interface Setup {
  /** `web`, the default, is served; `chrome` is loaded as an extension. */
  product?: Product
  /** The tiny one by default: it is quick, and its answers do not change with training. */
  model?: Model
  webgpu?: boolean
  pixelRatio?: number
  /** Changes the test's own copy of the product before the browser sees it. */
  alter?: (folder: string) => Promise<void>
  /** The requests to other origins that the test provokes on purpose. */
  foreignRequests?: string[]
}

export interface Session {
  page: Page
  site: Site
}

export type Start = (setup?: Setup) => Promise<Session>

/**
 * `start` gives a test a browser of its own. The test then fails if a page had an uncaught error,
 * or if anything in that browser asked another origin for anything.
 */
export const test = base.extend<{ start: Start }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern
  start: async ({}, use) => {
    const scratch = await mkdtemp(join(tmpdir(), 'emend-test-'))
    const folder = join(scratch, 'product')
    const netLog = join(scratch, 'net-log.json')
    let finish: (() => Promise<void>) | undefined

    await use(async ({ product = 'web', model = 'tiny', ...setup } = {}) => {
      if (finish) throw new Error('A test can start only one browser.')
      await copyProduct(product, model, folder)
      await setup.alter?.(folder)
      const context = await launchChromium({
        profile: join(scratch, 'profile'),
        netLog,
        webgpu: setup.webgpu ?? false,
        extension: product === 'chrome' ? folder : undefined,
        pixelRatio: setup.pixelRatio ?? 1,
      })
      const site = await (product === 'web' ? serve(folder) : serve())
      const uncaught: Error[] = []
      context.on('weberror', (event) => uncaught.push(event.error()))

      finish = async () => {
        await context.close()
        site.close()
        const foreign = await readForeignRequests(netLog, site.url)
        expect(foreign, 'requests to other origins').toEqual(setup.foreignRequests ?? [])
        expect(uncaught, 'uncaught errors').toEqual([])
      }
      return { page: context.pages()[0] ?? (await context.newPage()), site }
    })

    try {
      await finish?.()
    } finally {
      await rm(scratch, { recursive: true, force: true })
    }
  },
})
