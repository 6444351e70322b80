import type { Stretch } from './stretch.js'

/** The text, showing what goes, what comes, or both. */
export function withChanges(stretches: Stretch[], tags: ('del' | 'ins')[]): (Node | string)[] {
  return stretches.flatMap(({ kept, removed, added }) => [
    kept,
    ...tags.flatMap((tag) => {
      const textContent = tag === 'del' ? removed : added
      return textContent ? [Object.assign(document.createElement(tag), { textContent })] : []
    }),
  ])
}
