// What makes the CPU faster must not change a result.

import type { Page } from '@playwright/test'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { openLibrary } from '../support/library.js'
import { expect, test } from '../support/test.js'
import { WRONG } from '../support/user.js'
import { tamperWithWorkers } from '../support/workers.js'

/** Each sentence is different, so that the cache cannot help. */
const LONG = Array.from({ length: 120 }, (_, n) => `My brother work in ${n + 2} bank.`).join(' ')

function check(page: Page, text: string, threads: number) {
  return page.evaluate(
    async ({ text, threads }) => {
      Object.defineProperty(Navigator.prototype, 'hardwareConcurrency', { value: 8 })
      return (await emend.createChecker({ threads })).check(text)
    },
    { text, threads },
  )
}

test('a long text is shared among threads, which then end', async ({ start }) => {
  const { page } = await openLibrary(start, {
    model: 'shipped',
    alter: tamperWithWorkers(announceBatches),
  })
  const batches = await page.evaluateHandle(() => {
    const heard = { count: 0, channel: new BroadcastChannel('batches') }
    heard.channel.onmessage = () => heard.count++
    return heard
  })
  const alone = await check(page, LONG, 1)
  expect(alone.length).toBeGreaterThanOrEqual(100)
  expect(await batches.evaluate(({ count }) => count)).toBe(0)

  expect(await check(page, LONG, 3)).toEqual(alone)
  expect(await batches.evaluate(({ count }) => count)).toBeGreaterThan(0)
  // One for each checker is left.
  await expect.poll(() => page.workers()).toHaveLength(2)
})

test('a thread that fails leaves its batches to the engine', async ({ start }) => {
  const { page } = await openLibrary(start, {
    model: 'shipped',
    alter: tamperWithWorkers(failOnBatches),
  })
  expect(await check(page, LONG, 2)).toEqual(await check(page, LONG, 1))
})

test('a bad number of threads is refused', async ({ start }) => {
  const { page } = await openLibrary(start)
  await expect(check(page, WRONG, 0)).rejects.toThrow('number of threads')
})

test('the module without relaxed SIMD gives the same confidences', async ({ start }) => {
  let served = ''
  const { page, site } = await openLibrary(start, {
    alter(folder) {
      served = folder
      return Promise.resolve()
    },
  })
  const expected = await check(page, WRONG, 1)
  expect(expected).toHaveLength(1)
  expect(site.requests).not.toContain('emend/wasm/cpu/plain.wasm')

  await writeFile(join(served, 'emend/wasm/cpu/emend_bg.wasm'), 'not valid here')
  expect(await check(page, WRONG, 1)).toEqual(expected)
  expect(site.requests).toContain('emend/wasm/cpu/plain.wasm')
})

function announceBatches(): void {
  const channel = new BroadcastChannel('batches')
  addEventListener('message', ({ data }: MessageEvent<{ type: string }>) => {
    if (data.type === 'forward') channel.postMessage(null)
  })
}

function failOnBatches(): void {
  addEventListener('message', (event: MessageEvent<{ type: string }>) => {
    if (event.data.type !== 'forward') return
    event.stopImmediatePropagation()
    throw new WebAssembly.RuntimeError('unreachable')
  })
}
