// A browser that types next to a change of formatting turns the space there into a no-break one,
// which would stay in the saved text and stop the line from wrapping.

import { type Change, shiftOffset } from '../change.js'
import type { Outline } from './outline.js'

/** Call it before a change, and what it returns with the outline after. */
export function guardSpaces(before: Outline, change: Change): (after: Outline) => void {
  const end = change.start + change.text.length
  const ordinary = [change.start - 1, change.end]
    .filter((offset) => characterAt(before, offset)?.toString() === ' ')
    .map((offset) => shiftOffset(offset, change))
  if (change.text.startsWith(' ')) ordinary.push(change.start)
  if (change.text.endsWith(' ')) ordinary.push(end - 1)

  return (after) => {
    for (const offset of ordinary) {
      const range = characterAt(after, offset)
      // Anywhere but between two words, it is what keeps the space visible.
      const isBetweenWords = /^\S \S$/.test(after.text.slice(offset - 1, offset + 2))
      if (range?.toString() === '\u00a0' && isBetweenWords) {
        const node = range.startContainer as Text
        node.replaceData(range.startOffset, 1, ' ')
      }
    }
  }
}

function characterAt(outline: Outline, offset: number): Range | undefined {
  return outline.rangesOf({ start: offset, end: offset + 1 })[0]
}
