import { chromium, type Page } from '@playwright/test'
import { findChromium } from '../../tests/support/chromium.js'
import type { Input } from './corpus.js'
import type { Name } from './page/contenders.js'
import { serve } from './site.js'

const ARGUMENTS = [
  // Or a measurement of memory waits up to 20 s for the next garbage collection.
  '--enable-blink-features=ForceEagerMeasureMemory',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--no-proxy-server',
]

/** Without these a headless Chromium leaves the GPU alone. */
const GPU_ARGUMENTS = [
  '--enable-gpu',
  '--enable-unsafe-webgpu',
  ...(process.platform === 'linux' ? ['--enable-features=Vulkan'] : []),
]

export interface Chromium extends AsyncDisposable {
  /** With its version. */
  name: string
  /** A page in a profile of its own, so that nothing is cached or compiled yet. */
  open(): Promise<Page>
}

export async function launch({ gpu = false } = {}): Promise<Chromium> {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...ARGUMENTS, ...(gpu ? GPU_ARGUMENTS : [])],
  })
  const site = await serve().catch(async (error: unknown) => {
    await browser.close()
    throw error
  })
  return {
    name: `Chromium ${parseInt(browser.version())}`,
    async open() {
      const page = await browser.newPage()
      await page.goto(site.url)
      return page
    },
    async [Symbol.asyncDispose]() {
      await browser.close()
      site[Symbol.dispose]()
    },
  }
}

/** Loads a contender into the page, and gives the function that times it on an input. */
export async function load(page: Page, name: Name): Promise<(input: Input) => Promise<number>> {
  await page.evaluate((name) => bench.load(name), name)
  return (input) => page.evaluate(({ name, input }) => bench.time(name, input), { name, input })
}

/** The bytes of all wasm memories in the page and its workers. */
export async function wasmMemory(page: Page): Promise<number> {
  let bytes = await page.evaluate(() => wasmBytes())
  for (const worker of page.workers()) bytes += await worker.evaluate(() => wasmBytes())
  if (bytes === 0) throw new Error('No wasm memory was found.')
  return bytes
}

/** For a checker, which needs no subwords. */
export const textInput = (text: string): Input => ({ text, sentences: [], subwords: [] })

/** The name of the WebGPU adapter, unless there is none or it is imitated in software. */
export async function findGpu(): Promise<string | undefined> {
  await using browser = await launch({ gpu: true })
  const page = await browser.open()
  return await page.evaluate(async () => {
    const info = 'gpu' in navigator ? (await navigator.gpu.requestAdapter())?.info : undefined
    return info && !info.isFallbackAdapter ? `${info.vendor} ${info.architecture}` : undefined
  })
}
