import { type BrowserContext, expect, type Page } from '@playwright/test'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchChromium } from './chromium.js'
import { bundleEditors } from './editors.js'
import { readForeignRequests } from './net-log.js'
import { copyProduct, type Model, openShadowRoot } from './products.js'
import { serve, type Site } from './site.js'

export interface Setup {
  /** `web`, the default, is served; `chrome` is loaded as an extension. */
  product?: 'web' | 'chrome'
  /** The tiny one by default: it is quick, and its answers do not change with training. */
  model?: Model
  webgpu?: boolean
  pixelRatio?: number
  /** Leaves the extension's shadow root closed, as it ships. */
  sealed?: boolean
  /** Also serves the editors of tests/editors. */
  editors?: boolean
  /** Changes the test's own copy of the product before the browser sees it. */
  alter?: (folder: string) => Promise<void>
  /** The requests to other origins that the test provokes on purpose. */
  foreignRequests?: string[]
}

/** A copy of a product, a site, and a Chromium that is watched for errors and stray requests. */
export class Rig {
  readonly site: Site
  readonly #setup: Setup
  readonly #scratch: string
  readonly #uncaught: Error[] = []
  #context: BrowserContext | undefined

  private constructor(setup: Setup, scratch: string, site: Site) {
    this.#setup = setup
    this.#scratch = scratch
    this.site = site
  }

  static async create(setup: Setup): Promise<Rig> {
    const { product = 'web', model = 'tiny' } = setup
    const scratch = await mkdtemp(join(tmpdir(), 'emend-test-'))
    const folder = join(scratch, 'product')
    await copyProduct(product, model, folder)
    if (product === 'chrome' && !setup.sealed) await openShadowRoot(folder)
    await setup.alter?.(folder)
    const served = product === 'web' ? folder : join(scratch, 'site')
    if (setup.editors) await bundleEditors(served)
    return new Rig(setup, scratch, await serve(served))
  }

  /** Starts the browser if it is not running, with the profile that it had before. */
  async newPage(): Promise<Page> {
    this.#context ??= await this.#launch()
    return this.#context.newPage()
  }

  expectNoErrors(): void {
    expect(this.#uncaught.splice(0), 'uncaught errors').toEqual([])
  }

  async closeBrowser(): Promise<void> {
    const context = this.#context
    if (!context) return
    this.#context = undefined
    await context.close()
    const foreign = await readForeignRequests(join(this.#scratch, 'net-log.json'), this.site.url)
    expect(foreign, 'requests to other origins').toEqual(this.#setup.foreignRequests ?? [])
    this.expectNoErrors()
  }

  async dispose(): Promise<void> {
    try {
      await this.closeBrowser()
    } finally {
      this.site.close()
      await rm(this.#scratch, { recursive: true, force: true })
    }
  }

  async #launch(): Promise<BrowserContext> {
    const { product, webgpu = false, pixelRatio = 1 } = this.#setup
    const context = await launchChromium({
      profile: join(this.#scratch, 'profile'),
      netLog: join(this.#scratch, 'net-log.json'),
      webgpu,
      extension: product === 'chrome' ? join(this.#scratch, 'product') : undefined,
      pixelRatio,
    })
    context.on('weberror', (event) => this.#uncaught.push(event.error()))
    if (product === 'chrome') await closeWelcomePage(context)
    return context
  }
}

/**
 * An extension from the command line is installed anew at each start, and opens its first-run page.
 * Waiting for that also means that later pages are sure to get the content script.
 */
async function closeWelcomePage(context: BrowserContext): Promise<void> {
  const find = () => context.pages().find((page) => page.url().endsWith('/welcome.html'))
  await expect.poll(find, 'the first-run page').toBeDefined()
  await find()?.close()
}
