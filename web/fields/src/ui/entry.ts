// One suggestion as the card and the list show it.

import type { Suggestion } from 'emend'
import { commonEnds } from '../change.js'
import { contextOf } from '../context.js'
import { familyOf, titleOf } from './categories.js'
import { create, createButton } from './elements.js'

export type Decision =
  { type: 'accept'; replacement: string } | { type: 'ignore' | 'add-word' | 'mute' }

export function createEntry(
  suggestion: Suggestion,
  text: string,
  decide: (decision: Decision) => void,
): HTMLElement {
  const { category, message, original, replacements } = suggestion
  const choices = replacements.map((replacement) =>
    createButton('choice', replacement.trim() === '' ? 'Remove' : replacement, () =>
      decide({ type: 'accept', replacement }),
    ),
  )
  const isWord = category === 'spelling' && !/\s/.test(original)
  const action = (label: string, type: 'ignore' | 'add-word' | 'mute') =>
    createButton(`action ${type}`, label, () => decide({ type }))

  return create(
    'div',
    `entry ${familyOf(category)}`,
    create('p', 'category', titleOf(category)),
    createDiff(suggestion, text),
    create('p', 'message', message),
    create('div', 'choices', ...choices),
    create(
      'div',
      'actions',
      action('Ignore', 'ignore'),
      ...(isWord ? [action('Add to dictionary', 'add-word')] : []),
      action('Turn off this kind', 'mute'),
    ),
  )
}

/** The best replacement, word by word, with a word on each side. */
function createDiff(suggestion: Suggestion, text: string): HTMLElement {
  const { before, after } = contextOf(suggestion, text)
  const [replacement] = suggestion.replacements
  if (replacement === undefined) {
    return create('p', 'diff', before, create('b', '', suggestion.original), after)
  }

  const old = tokensOf(suggestion.original)
  const fresh = tokensOf(replacement)
  const { head, tail } = commonEnds(old, fresh)
  const changed = (tag: 'del' | 'ins', tokens: string[]) => {
    const part = tokens.slice(head, tokens.length - tail).join('')
    // Spaces around a word stay outside its mark, unless a space is all that changes.
    const [, lead = '', core = '', trail = ''] = /^(\s*)([^]*\S)(\s*)$/.exec(part) ?? ['', '', part]
    return core === '' ? [] : [lead, create(tag, '', core), trail]
  }
  return create(
    'p',
    'diff',
    before + old.slice(0, head).join(''),
    ...changed('del', old),
    ...changed('ins', fresh),
    old.slice(old.length - tail).join('') + after,
  )
}

function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}'’]+|[^]/gu) ?? []
}
