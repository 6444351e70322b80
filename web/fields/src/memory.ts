import type { Suggestion } from 'emend'
import { contextOf } from './context.js'
import type { Memory } from './types.js'

export const EMPTY_MEMORY: Memory = { words: [], ignored: [], muted: [] }

/** Makes the test for whether the user still wants to see a suggestion about a text. */
export function wantedBy(memory: Memory): (suggestion: Suggestion, text: string) => boolean {
  const words = new Set(memory.words.map((word) => word.toLowerCase()))
  const ignored = new Set(memory.ignored)
  return (suggestion, text) =>
    !memory.muted.includes(suggestion.category) &&
    !(suggestion.category === 'spelling' && words.has(suggestion.original.toLowerCase())) &&
    !(ignored.size > 0 && ignored.has(fingerprint(suggestion, text)))
}

/**
 * Stands for a suggestion wherever it comes up again. A word is misspelt in any company, but
 * grammar depends on the neighbours: ignoring one "work" must not silence all the others.
 */
export function fingerprint(suggestion: Suggestion, text: string): string {
  const { category, original } = suggestion
  const { before, after } = contextOf(suggestion, text)
  const parts = category === 'spelling' ? [original] : [before.trim(), original, after.trim()]
  return shortHash([category, ...parts].join('\n'))
}

/** FNV-1a. It has only 32 bits on purpose: a great many phrases share each value. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5
  for (const byte of new TextEncoder().encode(text)) hash = Math.imul(hash ^ byte, 0x01000193)
  return (hash >>> 0).toString(16).padStart(8, '0')
}
