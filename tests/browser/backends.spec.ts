import type { JSHandle, Page, Worker } from '@playwright/test'
import type { Backend, Checker } from 'emend'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { applyAll, checkAll, expectAgreement } from '../support/agreement.js'
import { openLibrary } from '../support/library.js'
import { REPOSITORY } from '../support/products.js'
import { expect, test } from '../support/test.js'
import { RIGHT, WRONG } from '../support/user.js'
import { MISHAPS, provoke, tamperWithWorkers } from '../support/workers.js'

/** The CPU rounds weights and activations, and WebGPU keeps them in float. */
const CONFIDENCE_TOLERANCE = 0.05

test('WebGPU agrees with the CPU on the sentences that the tiny model knows', async ({ start }) => {
  const table = await readFile(join(REPOSITORY, 'trainer/fixtures/by-heart.tsv'), 'utf8')
  const pairs = table
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t') as [string, string])
  const sources = pairs.map(([source]) => source)
  expect(sources).toHaveLength(50)

  const { page } = await openLibrary(start, { webgpu: true })
  const cpu = await checkAll(page, 'cpu', sources)
  expectAgreement(await checkAll(page, 'webgpu', sources), cpu, CONFIDENCE_TOLERANCE)

  // Two back ends that found nothing would agree too.
  const corrected = pairs.filter(
    ([source, target], index) => source !== target && applyAll(source, cpu[index] ?? []) === target,
  )
  expect(corrected.length).toBeGreaterThanOrEqual(25)
})

test('auto takes the CPU on a fallback adapter, and leaves WebGPU alone', async ({ start }) => {
  const { page, site } = await openLibrary(start, { webgpu: true })
  const adapter = await page.evaluateHandle(() => navigator.gpu.requestAdapter())
  expect(await adapter.evaluate((it) => it?.info.isFallbackAdapter)).toBe(true)

  expect(await page.evaluate(async () => (await emend.createChecker()).backend)).toBe('cpu')
  expect(site.requests.filter((path) => path.includes('webgpu'))).toEqual([])
})

test('without WebGPU, auto takes the CPU and asking for WebGPU is an error', async ({ start }) => {
  const { page } = await openLibrary(start)
  await page.evaluate(() => Reflect.deleteProperty(Navigator.prototype, 'gpu'))
  expect(await page.evaluate(async () => (await emend.createChecker()).backend)).toBe('cpu')
  await expect(page.evaluate(() => emend.createChecker({ backend: 'webgpu' }))).rejects.toThrow(
    'WebGPU is not available',
  )
})

test('auto takes the CPU if the WebGPU module does not load', async ({ start }) => {
  const { page, site } = await openLibrary(start, {
    webgpu: true,
    alter: (folder) => rm(join(folder, 'emend/wasm/webgpu/emend_bg.wasm')),
  })
  const watched = await createOnRealAdapter(page, 'auto')
  await expect.poll(() => site.requests).toContain('emend/wasm/webgpu/emend_bg.wasm')
  expect(await correct(watched)).toBe(RIGHT)
  expect(await stateOf(watched)).toEqual({ backend: 'cpu', changes: [] })
})

test('auto times a slow GPU, ends its helper, and stays on the CPU', async ({ start }) => {
  const { page } = await openLibrary(start, { webgpu: true })
  const started = new Promise<Worker>((resolve) => {
    page.on('worker', (worker) => page.workers().length === 2 && resolve(worker))
  })
  const watched = await createOnRealAdapter(page, 'auto')
  await (await started).waitForEvent('close', { timeout: 0 })
  expect(await correct(watched)).toBe(RIGHT)
  expect(await stateOf(watched)).toEqual({ backend: 'cpu', changes: [] })
})

for (const mishap of Object.keys(MISHAPS)) {
  test(`auto moves to a faster GPU, keeps its answers, and survives ${mishap}`, async ({
    start,
  }) => {
    const alter = tamperWithWorkers(turnClockBackwards)
    const { page } = await openLibrary(start, { webgpu: true, alter })
    const watched = await createOnRealAdapter(page, 'auto')
    const check = (text: string) => watched.evaluate(({ checker }, it) => checker.check(it), text)
    const early = await check(WRONG)
    expect(await stateOf(watched)).toEqual({ backend: 'cpu', changes: [] })

    await page.waitForFunction(({ checker }) => checker.backend === 'webgpu', watched, {
      timeout: 0,
    })
    // Floats would give another confidence.
    expect(await check(WRONG)).toEqual(early)

    await provoke(page, mishap)
    const fresh = WRONG.replace('.', '!')
    expect(applyAll(fresh, await check(fresh))).toBe(RIGHT.replace('.', '!'))
    expect(await stateOf(watched)).toEqual({ backend: 'cpu', changes: ['webgpu', 'cpu'] })
  })
}

test('explicit WebGPU reports a lost device, and gets a new one next time', async ({ start }) => {
  const { page } = await openLibrary(start, { webgpu: true, alter: tamperWithWorkers() })
  const watched = await createOnRealAdapter(page, 'webgpu')
  await provoke(page, 'a lost device')

  // The module may trip over the loss before the browser has announced it, so the words vary.
  await expect(correct(watched)).rejects.toThrow()
  expect(await correct(watched)).toBe(RIGHT)
  expect(await stateOf(watched)).toEqual({ backend: 'webgpu', changes: [] })
})

type Watched = JSHandle<{ checker: Checker; changes: Backend[] }>

/** Passes the software adapter off as a real one, which is the only way to try `auto` on it. */
function createOnRealAdapter(page: Page, backend: Backend | 'auto'): Promise<Watched> {
  return page.evaluateHandle(async (backend) => {
    Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { value: false })
    const changes: Backend[] = []
    const checker = await emend.createChecker({
      backend,
      onBackendChange: (now) => changes.push(now),
    })
    return { checker, changes }
  }, backend)
}

function stateOf(watched: Watched) {
  return watched.evaluate(({ checker, changes }) => ({ backend: checker.backend, changes }))
}

async function correct(watched: Watched): Promise<string> {
  return applyAll(WRONG, await watched.evaluate(({ checker }, text) => checker.check(text), WRONG))
}

/** In the workers: the slower back end then seems to be the faster. */
function turnClockBackwards(): void {
  const now = performance.now.bind(performance)
  performance.now = () => 1e9 - now()
}
