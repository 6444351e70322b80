import type { Suggestion } from 'emend'

/** The user's last act was to type, and the caret is still where that left it. */
export interface Typing {
  caret: number
  /** How much of the text before the caret an input method is still composing. */
  composing: number
}

/** The kinds that the rest of a sentence often puts right. */
const WANTING_AN_END = ['punctuation', 'missing-word', 'extra-word']

/** Whether a suggestion would only nag about something that is still being written. */
export function isPremature(suggestion: Suggestion, text: string, typing: Typing): boolean {
  const { start, end, category } = suggestion
  const { caret, composing } = typing
  if (caret <= start) return false
  if (composing > 0 && end > caret - composing) return true

  const isLastWritten = /^[ \t]*$/.test(text.slice(end, caret))
  if (isLastWritten && WANTING_AN_END.includes(category)) {
    return !/[.!?]\s*$/.test(text.slice(start, caret))
  }

  // What lies between the suggestion and the caret, if anything, is part of the same word.
  return /^[\p{L}\p{M}\p{N}'’-]+$/u.test(text.slice(Math.min(end - 1, caret - 1), caret))
}
