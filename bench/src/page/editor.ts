import type * as fields from 'emend/fields'
import { time } from '../stopwatch.js'
import { createChecker, served } from './contenders.js'

const LONGEST_WAIT = 60_000

export type Editor = Awaited<ReturnType<typeof openEditor>>

/** A checker, and a text area that it can be attached to. */
export async function openEditor() {
  const checker = await createChecker('cpu')
  const { attach } = await served<typeof fields>('/fields.js')
  const field = document.body.appendChild(document.createElement('textarea'))
  field.style.cssText = 'width: 800px; height: 520px'
  let lastKey = 0
  field.addEventListener('keydown', ({ timeStamp }) => (lastKey = timeStamp))
  let onDrawn: fields.AttachOptions['onSuggestions']

  return {
    check: (text: string) => time(() => checker.check(text)),

    /** Leaves the caret at the end. */
    show(text: string): void {
      field.value = text
      field.focus()
      attach(field, checker, { onSuggestions: (...scene) => onDrawn?.(...scene) })
    },

    /** Resolves to the time from the last key to the frame that underlines this last sentence. */
    untilUnderlined: (sentence: string) =>
      new Promise<number>((resolve, reject) => {
        setTimeout(() => reject(new Error(`"${sentence}" got no underline.`)), LONGEST_WAIT)
        onDrawn = (text, suggestions) => {
          const isInSentence = (suggestions.at(-1)?.end ?? 0) > text.length - sentence.length
          if (!text.endsWith(sentence) || !isInSentence) return
          requestAnimationFrame(() => resolve(performance.now() - lastKey))
        }
      }),
  }
}
