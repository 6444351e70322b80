import type { Suggestion } from 'emend'
import { applyChange, changeForFix } from './change.js'
import type { Content, Field } from './field/field.js'

export interface Fix {
  suggestion: Suggestion
  replacement: string
}

/**
 * Applies fixes that were worked out for `content`, and resolves to how many went in. It stops as
 * soon as the field holds anything but what it should.
 */
export async function applyFixes(
  field: Field,
  content: Content,
  fixes: readonly Fix[],
  onApplying: (suggestion: Suggestion) => void,
): Promise<number> {
  // The page may change the text at any moment, even as the focus returns, so look last of all.
  field.focus()
  if (field.read() !== content) return 0

  let { text } = content
  let applied = 0
  // From the end, so that no fix moves one that is still to come.
  for (const { suggestion, replacement } of fixes.toReversed()) {
    const change = changeForFix(suggestion, replacement)
    text = applyChange(text, change)
    onApplying(suggestion)
    await field.edit(change)
    if (field.read().text !== text) break
    applied++
  }
  return applied
}
