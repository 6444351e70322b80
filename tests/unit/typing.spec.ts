import { expect, test } from '@playwright/test'
import { isPremature } from '../../web/fields/src/typing.js'
import { marked } from '../support/suggestions.js'

/** `|` is the caret. */
function heldBack(fixture: string, { category = 'spelling', composing = 0 } = {}): boolean {
  const caret = fixture.replace(/[[\]]/g, '').indexOf('|')
  const { text, suggestions } = marked(fixture.replace('|', ''), { category })
  return suggestions.some((suggestion) => isPremature(suggestion, text, { caret, composing }))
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

test('all that an input method is composing is held back', () => {
  expect(heldBack('My [brothr] is |', { composing: 10 })).toBe(true)
  expect(heldBack('My [brothr] is |', { composing: 3 })).toBe(false)
})

test('an unfinished sentence is not asked for its full stop', () => {
  const options = { category: 'punctuation' }
  expect(heldBack('My [brother]|', options)).toBe(true)
  expect(heldBack('My [brother] |', options)).toBe(true)
  expect(heldBack('[However] he |', options)).toBe(false)
  expect(heldBack('Is he [here.]|', options)).toBe(false)
  expect(heldBack('He is [here]\n|', options)).toBe(false)
})
