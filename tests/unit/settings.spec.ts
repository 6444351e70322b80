import { expect, test } from '@playwright/test'
import { listing, parseSettings } from '../../extension/browser/src/settings.js'

const DEFAULTS = parseSettings(undefined)

test('stored settings are kept, and missing ones filled in', () => {
  const stored = { version: 1, backend: 'cpu', dialect: 'gb', paused: true, words: ['Emend'] }
  expect(parseSettings(stored)).toEqual({ ...DEFAULTS, ...stored })
  expect(DEFAULTS).toMatchObject({ version: 1, backend: 'auto', paused: false, offSites: [] })
})

test('a damaged setting costs only itself', () => {
  const stored = { version: 1, backend: 7, muted: 'article', words: ['a', 3, null, 'a', 'b'] }
  expect(parseSettings(stored)).toEqual({ ...DEFAULTS, words: ['a', 'b'] })
})

test('settings of another shape or a later version give the defaults', () => {
  for (const stored of [null, 'cpu', [], { backend: 'cpu' }, { version: 2, backend: 'cpu' }]) {
    expect(parseSettings(stored)).toEqual(DEFAULTS)
  }
})

test('the oldest ignored suggestions make room for new ones', () => {
  const full = parseSettings({
    version: 1,
    ignored: Array.from({ length: 5000 }, (_, n) => `${n}`),
  })
  const { ignored } = parseSettings({ ...full, ...listing('ignored', 'new', true)(full) })
  expect([ignored.length, ignored[0], ignored.at(-1)]).toEqual([5000, '1', 'new'])
})
