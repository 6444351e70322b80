import { expect, test } from '@playwright/test'
import { isPremature } from '../../web/fields/src/typing.js'
import { marked } from '../support/suggestions.js'

/** `|` is the caret. */
function heldBack(fixture: string, { category = 'spelling', paused = false } = {}): boolean {
  const caret = fixture.replace(/[[\]]/g, '').indexOf('|')
  const { text, suggestions } = marked(fixture.replace('|', ''), { category })
  return suggestions.some((suggestion) => isPremature(suggestion, text, { caret, paused }))
}

test('the word being typed is held back', () => {
  expect(heldBack('My [broth]|')).toBe(true)
  expect(heldBack('My [bro|ther] is here')).toBe(true)
  expect(heldBack('He [does]n’|')).toBe(true)
})

test('a finished word is not', () => {
  expect(heldBack('My [brothr] |')).toBe(false)
  expect(heldBack('My [brothr].|')).toBe(false)
  expect(heldBack('My brother [work] in a bank|')).toBe(false)
  expect(heldBack('My|[brothr]')).toBe(false)
})

test('a pause finishes a word', () => {
  expect(heldBack('My [broth]|', { paused: true })).toBe(false)
})

test('an unfinished sentence is not asked for its full stop, even after a pause', () => {
  const options = { category: 'punctuation', paused: true }
  expect(heldBack('My [brother]|', options)).toBe(true)
  expect(heldBack('My [brother] |', options)).toBe(true)
  expect(heldBack('[However] he |', options)).toBe(false)
  expect(heldBack('Is he [here.]|', options)).toBe(false)
  expect(heldBack('He is [here]\n|', options)).toBe(false)
})
