// Playwright drives only its own build of Firefox. Puppeteer drives the one that people install.

import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Browser, launch } from 'puppeteer-core'
import { bundleEditors } from './editors.js'
import { findBrowser } from './find-browser.js'
import { copyProduct, type Model, openShadowRoot } from './products.js'
import { serve, type Site } from './site.js'

export interface Firefox {
  browser: Browser
  site: Site
  close(): Promise<void>
}

export interface FirefoxSetup {
  model: Model
  preferences?: Record<string, unknown>
  /** Changes the test's own copy of the extension before the browser sees it. */
  alter?: (folder: string) => Promise<void>
}

/** Starts Firefox with dist/firefox installed, and a site with the editors. */
export async function startFirefox({ model, preferences, alter }: FirefoxSetup): Promise<Firefox> {
  const scratch = await mkdtemp(join(tmpdir(), 'emend-test-'))
  const [extension, served] = [join(scratch, 'product'), join(scratch, 'site')]
  await copyProduct('firefox', model, extension)
  await openShadowRoot(extension)
  await alter?.(extension)
  await bundleEditors(served)

  const browser = await launch({
    browser: 'firefox',
    executablePath: findBrowser('EMEND_FIREFOX', ['firefox', 'firefox-esr']),
    timeout: 0,
    // The site is reached by its address, and the browser has no business with any other.
    extraPrefsFirefox: { 'network.dns.disabled': true, 'network.proxy.type': 0, ...preferences },
  })
  await browser.installExtension(extension)
  const site = await serve(served)
  return {
    browser,
    site,
    async close() {
      await browser.close()
      site.close()
      await rm(scratch, { recursive: true, force: true })
    },
  }
}
