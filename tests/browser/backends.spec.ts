import type { JSHandle, Page } from '@playwright/test'
import type { Backend, Checker } from 'emend'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { applyAll, checkAll, expectAgreement } from '../support/agreement.js'
import { openLibrary } from '../support/library.js'
import { REPOSITORY } from '../support/products.js'
import { expect, test } from '../support/test.js'
import { RIGHT, WRONG } from '../support/user.js'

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
  expect(await stateOf(watched)).toEqual({ backend: 'cpu', changes: [] })
  expect(site.requests).toContain('emend/wasm/webgpu/emend_bg.wasm')
})

for (const [mishap, provoke] of Object.entries({ 'a lost device': loseDevice, 'a panic': panic })) {
  test(`auto answers from the CPU after ${mishap} in mid-check`, async ({ start }) => {
    const { page } = await openLibrary(start, { webgpu: true })
    const watched = await createOnRealAdapter(page, 'auto')
    expect(await stateOf(watched)).toEqual({ backend: 'webgpu', changes: [] })

    await page.workers()[0]?.evaluate(provoke)
    expect(await correct(watched)).toBe(RIGHT)
    expect(await stateOf(watched)).toEqual({ backend: 'cpu', changes: ['cpu'] })
  })
}

test('explicit WebGPU reports a lost device, and gets a new one next time', async ({ start }) => {
  const { page } = await openLibrary(start, { webgpu: true })
  const watched = await createOnRealAdapter(page, 'webgpu')
  await page.workers()[0]?.evaluate(loseDevice)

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

/** In the worker: the device is destroyed when it is next given work. */
function loseDevice(): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- called with its `this` below
  const { createCommandEncoder } = GPUDevice.prototype
  GPUDevice.prototype.createCommandEncoder = function (descriptor) {
    this.destroy()
    return createCommandEncoder.call(this, descriptor)
  }
}

/** In the worker: a trap unwinds through the module's next step, as it does after a panic. */
function panic(): void {
  GPUQueue.prototype.submit = () => {
    throw new WebAssembly.RuntimeError('unreachable')
  }
}
