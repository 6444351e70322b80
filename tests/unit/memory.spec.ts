import { expect, test } from '@playwright/test'
import type { Memory } from 'emend/fields'
import { EMPTY_MEMORY, fingerprint, wantedBy } from '../../web/fields/src/memory.js'
import { marked } from '../support/suggestions.js'

function wanted(memory: Partial<Memory>, fixture: string, category: string): boolean[] {
  const { text, suggestions } = marked(fixture, { category })
  return suggestions.map((each) => wantedBy({ ...EMPTY_MEMORY, ...memory })(each, text))
}

function ignoring(fixture: string, category: string): Partial<Memory> {
  const { text, suggestions } = marked(fixture, { category })
  return { ignored: suggestions.map((each) => fingerprint(each, text)) }
}

test('ignored grammar stays ignored between the same words only', () => {
  const memory = ignoring('The staff [work] here.', 'agreement')
  expect(wanted(memory, 'So our staff [work] here. He [work] here.', 'agreement')).toEqual([
    false,
    true,
  ])
})

test('an ignored spelling stays ignored anywhere', () => {
  const memory = ignoring('A [zorp] came.', 'spelling')
  expect(wanted(memory, '[zorp] and [zarp]', 'spelling')).toEqual([false, true])
})

test('a word in the dictionary is spelt right in any case, but may still be bad grammar', () => {
  expect(wanted({ words: ['zorp'] }, '[Zorp]', 'spelling')).toEqual([false])
  expect(wanted({ words: ['zorp'] }, 'Two [zorp]', 'noun-number')).toEqual([true])
})
