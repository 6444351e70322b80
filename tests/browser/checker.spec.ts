// The JavaScript API, on the CPU.

import type { Progress } from 'emend'
import { rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { applyAll } from '../support/agreement.js'
import { openLibrary } from '../support/library.js'
import { MODEL_FOLDER } from '../support/products.js'
import { expect, test } from '../support/test.js'
import { RIGHT, WRONG } from '../support/user.js'

test('offsets count UTF-16 units, past emoji and a lone surrogate', async ({ start }) => {
  const { page } = await openLibrary(start)
  const { covered, original, offset } = await page.evaluate(async (wrong) => {
    const lead = '😀 👩‍👩‍👧 e\u0301 \ud83d\r\n\r\n'
    const checker = await emend.createChecker()
    const { start = NaN, end, original } = (await checker.check(lead + wrong)).at(-1) ?? {}
    return { covered: (lead + wrong).slice(start, end), original, offset: start - lead.length }
  }, WRONG)
  expect([covered, original, offset]).toEqual(['work', 'work', WRONG.indexOf('work')])
})

test('options reach the engine, and a bad one spoils only its own check', async ({ start }) => {
  const { page } = await openLibrary(start)
  const checker = await page.evaluateHandle(() => emend.createChecker())
  const check = (options: object) =>
    checker.evaluate((it, { text, options }) => it.check(text, options), {
      text: WRONG,
      options,
    })

  await expect(check({ dialect: 'klingon' })).rejects.toThrow('klingon')
  expect(await check({ protected: [{ start: 0, end: WRONG.length }] })).toEqual([])
  expect(applyAll(WRONG, await check({ words: undefined, dialect: 'gb' }))).toBe(RIGHT)
})

test('an aborted check rejects, and a short one overtakes a long one', async ({ start }) => {
  const { page } = await openLibrary(start)
  const events = await page.evaluate(async (wrong) => {
    // Each sentence is different, so that the cache cannot help.
    const long = Array.from({ length: 1000 }, (_, n) => `I saw ${n} birds in the park.`).join(' ')
    const checker = await emend.createChecker()
    const controller = new AbortController()
    const events: string[] = []

    const slow = checker.check(long, { signal: controller.signal }).then(
      () => events.push('long answered'),
      (error: unknown) => events.push((error as Error).name),
    )
    await checker.check(wrong)
    events.push('short answered')
    controller.abort()
    await slow
    await checker.check(wrong, { signal: AbortSignal.abort('late') }).catch((reason: unknown) => {
      events.push(String(reason))
    })
    events.push((await checker.check(wrong))[0]?.original ?? 'nothing')
    return events
  }, WRONG)
  expect(events).toEqual(['short answered', 'AbortError', 'late', 'work'])
})

test('dispose ends the worker, and rejects open and later checks', async ({ start }) => {
  const { page } = await openLibrary(start)
  const outcomes = await page.evaluate(async (wrong) => {
    const checker = await emend.createChecker()
    const open = checker.check(wrong)
    checker.dispose()
    return Promise.all([open.catch(String), checker.check(wrong).catch(String)])
  }, WRONG)
  expect(outcomes).toEqual(Array(2).fill('Error: The checker has been disposed.'))
  await expect.poll(() => page.workers()).toEqual([])
})

test('a model loads from an address relative to the page, with progress', async ({ start }) => {
  const { page } = await openLibrary(start, {
    alter: (folder) => rename(join(folder, MODEL_FOLDER), join(folder, 'elsewhere')),
  })
  const reports = await page.evaluate(async () => {
    const reports: Progress[] = []
    await emend.createChecker({ modelUrl: 'elsewhere', onProgress: (now) => reports.push(now) })
    return reports
  })
  const loaded = reports.map((report) => report.loaded)
  expect(loaded).toEqual(loaded.toSorted((a, b) => a - b))
  expect(loaded[0]).toBe(0)
  expect(loaded.at(-1)).toBeGreaterThan(0)
  expect(loaded.at(-1)).toBe(reports[0]?.total)
})

test('a missing worker script is an error, not a wait', async ({ start }) => {
  const { page } = await openLibrary(start, {
    alter: (folder) => rm(join(folder, 'emend/worker.js')),
  })
  await expect(page.evaluate(() => emend.createChecker())).rejects.toThrow('worker script')
})
