import type { Suggestion } from 'emend'

/** The user's last act was to type, and the caret is still where that left it. */
export interface Typing {
  caret: number
  /** No key has been pressed for a while. */
  paused: boolean
}

/** Whether a suggestion would only nag about something that is still being written. */
export function isPremature(suggestion: Suggestion, text: string, typing: Typing): boolean {
  const { start, end, category } = suggestion
  const { caret, paused } = typing
  if (caret <= start) return false

  // A sentence may rest unfinished for as long as its writer thinks, so a pause changes nothing.
  const isLastWritten = /^[ \t]*$/.test(text.slice(end, caret))
  const isUnfinished = !/[.!?]\s*$/.test(text.slice(start, caret))
  if (category === 'punctuation' && isLastWritten && isUnfinished) return true

  // What lies between the suggestion and the caret, if anything, is part of the same word.
  const isInWord = /^[\p{L}\p{M}\p{N}'’-]+$/u.test(text.slice(Math.min(end - 1, caret - 1), caret))
  return isInWord && !paused
}
