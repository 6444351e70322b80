import { expect, test } from '@playwright/test'
import type { CheckReply } from '../../web/engine/src/protocol.js'
import { Scheduler } from '../../web/engine/src/worker/scheduler.js'

/** A scheduler whose engine takes one step for each letter of a text, and logs what it does. */
function setUp(onStep?: (letter: string) => void) {
  const log: string[] = []
  const replies: CheckReply[] = []
  const failures: unknown[] = []
  const scheduler = new Scheduler({
    reply: (reply) => replies.push(reply),
    fail: (cause) => failures.push(cause),
  })
  let stepping = false

  scheduler.start({
    start(text) {
      if (text === 'refuse') throw new Error('too long')
      if (text === 'trap') throw new WebAssembly.RuntimeError('unreachable')
      let done = 0
      return {
        async step() {
          const letter = text.charAt(done++)
          log.push(letter)
          stepping = true
          await Promise.resolve()
          onStep?.(letter)
          stepping = false
          return done === text.length ? [] : undefined
        },
        free: () => log.push(stepping ? 'freed too soon' : `free ${text}`),
      }
    },
  })

  const add = (id: number, text: string) => scheduler.add({ type: 'check', id, text, settings: {} })
  return { scheduler, add, log, replies, failures }
}

test('a short check overtakes a long one, between two steps', async () => {
  const { add, log, replies } = setUp((letter) => {
    if (letter === 'b') add(2, 'x')
  })
  add(1, 'abcd')
  await expect.poll(() => replies.map(({ id }) => id)).toEqual([2, 1])
  expect(log).toEqual(['a', 'b', 'x', 'free x', 'c', 'd', 'free abcd'])
})

test('an aborted check is freed once its step is over, and never answered', async () => {
  const { scheduler, add, log, replies } = setUp((letter) => {
    if (letter === 'b') scheduler.abort(1)
  })
  add(1, 'abcd')
  await expect.poll(() => log).toEqual(['a', 'b', 'free abcd'])
  expect(replies).toEqual([])
})

test('a refused check leaves the others alone', async () => {
  const { add, replies, failures } = setUp()
  add(1, 'refuse')
  add(2, 'a')
  await expect
    .poll(() => replies)
    .toEqual([
      { type: 'refusal', id: 1, message: 'too long' },
      { type: 'answer', id: 2, suggestions: [] },
    ])
  expect(failures).toEqual([])
})

test('after a trap the engine is not called again', async () => {
  const { add, log, failures } = setUp()
  add(1, 'trap')
  await expect.poll(() => failures).toEqual([new WebAssembly.RuntimeError('unreachable')])
  add(2, 'a')
  expect(log).toEqual([])
})
