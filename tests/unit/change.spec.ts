import { expect, test } from '@playwright/test'
import fc from 'fast-check'
import {
  applyChange,
  changeBetween,
  changeForFix,
  shiftOffset,
  shiftSuggestions,
} from '../../web/fields/src/change.js'
import { marked, suggestionAt } from '../support/suggestions.js'

fc.configureGlobal({ seed: 1, numRuns: 1000 })

/** Few kinds of piece, so that texts often share their ends. */
const text = fc.string({
  unit: fc.constantFrom('a', 'b', ' ', '\n', '\u0301', '😀', '😃', '\u200d', '\ud83d'),
})

function checkShift(beforeFixture: string, afterFixture: string): void {
  const before = marked(beforeFixture)
  const after = marked(afterFixture)
  const change = changeBetween(before.text, after.text)
  expect(shiftSuggestions(before.suggestions, change, after.text)).toEqual(after.suggestions)
}

test('the change between two texts turns one into the other', () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      expect(applyChange(before, changeBetween(before, after))).toBe(after)
    }),
  )
})

test('a change in a long text is no larger than the edit', () => {
  const length = fc.nat(3000)
  fc.assert(
    fc.property(length, length, (start, rest) => {
      const [lead, tail] = ['a'.repeat(start), 'a'.repeat(rest)]
      const change = changeBetween(`${lead}old${tail}`, `${lead}n${tail}`)
      expect(change).toEqual({ start, end: start + 3, text: 'n' })
      expect(changeBetween(lead + tail, lead)).toEqual({ start, end: start + rest, text: '' })
    }),
  )
})

test('a fix gives the replacement, and cuts no character in two', () => {
  fc.assert(
    fc.property(text, text, text, (lead, original, replacement) => {
      const change = changeForFix(suggestionAt(lead.length, original), replacement)
      expect(applyChange(lead + original, change)).toBe(lead + replacement)

      const starts = Array.from(new Intl.Segmenter().segment(original), ({ index }) => index)
      expect([...starts, original.length]).toContain(change.start - lead.length)
      expect([...starts, original.length]).toContain(change.end - lead.length)
    }),
  )
})

test('a fix touches only what differs', () => {
  expect(changeForFix(suggestionAt(3, 'work'), 'works')).toEqual({ start: 7, end: 7, text: 's' })
  expect(changeForFix(suggestionAt(3, 'cat'), 'a cat')).toEqual({ start: 3, end: 3, text: 'a ' })
  expect(changeForFix(suggestionAt(3, 'to to'), 'to')).toEqual({ start: 5, end: 8, text: '' })
})

test('a fix over several words keeps no part of the last', () => {
  const change = changeForFix(suggestionAt(0, 'rains always.'), 'pours.')
  expect(change).toEqual({ start: 0, end: 12, text: 'pours' })
})

test('a suggestion that survives an edit still covers its own text', () => {
  let survivors = 0
  fc.assert(
    fc.property(text, text, text, fc.nat(), fc.nat(3), (lead, trail, typed, at, removed) => {
      const before = `${lead}ab${trail}`
      const start = at % (before.length + 1)
      const after = applyChange(before, { start, end: start + removed, text: typed })
      const change = changeBetween(before, after)
      for (const moved of shiftSuggestions([suggestionAt(lead.length, 'ab')], change, after)) {
        expect(after.slice(moved.start, moved.end)).toBe('ab')
        survivors++
      }
    }),
  )
  expect(survivors).toBeGreaterThan(300)
})

test('suggestions move with an edit elsewhere', () => {
  checkShift('He [go] and she [go].', 'He [go] but then she [go].')
  checkShift('So, he [go].', 'he [go].')
})

test('an edit inside a suggestion drops it', () => {
  checkShift('He [wrok] and [go].', 'He wok and [go].')
})

test('an edit against a suggestion drops it, unless it leaves a gap', () => {
  checkShift('He [work]', 'He works')
  checkShift('He [work]', 'He rework')
  checkShift('He [work] s', 'He works')
  checkShift('He [work]', 'He [work] ')
  checkShift('[work]', 'He [work]')
})

test('the caret stays before a change, or ends up after it', () => {
  const change = { start: 2, end: 4, text: 'xyz' }
  expect([1, 2, 3, 4, 5].map((caret) => shiftOffset(caret, change))).toEqual([1, 5, 5, 5, 6])
})
