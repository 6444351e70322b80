import { expect, test } from '@playwright/test'
import { parseSettings } from '../../extension/browser/src/settings.js'

test('a stored back end is kept', () => {
  expect(parseSettings({ version: 1, backend: 'cpu' })).toEqual({ version: 1, backend: 'cpu' })
})

test('missing, damaged and newer settings give the defaults', () => {
  const unusable = [undefined, 'cpu', { version: 1, backend: 7 }, { version: 2, backend: 'cpu' }]
  for (const stored of unusable) {
    expect(parseSettings(stored)).toEqual({ version: 1, backend: 'auto' })
  }
})
