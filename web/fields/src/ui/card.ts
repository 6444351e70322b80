import type { Suggestion } from 'emend'
import { titleOf } from './categories.js'
import { createEntry, type Decision } from './entry.js'
import { Popup } from './popup.js'

/** The popup of one suggestion. */
export class Card extends Popup {
  readonly #suggestion: Suggestion

  constructor(
    suggestion: Suggestion,
    text: string,
    decide: (decision: Decision) => void,
    onDismiss: () => void,
  ) {
    super(titleOf(suggestion.category), createEntry(suggestion, text, decide), onDismiss)
    this.#suggestion = suggestion
    this.element.classList.add('card')
    this.element.ariaDescription = `${suggestion.original}: ${suggestion.message}`
  }

  /** A recheck makes new objects for the same suggestions. */
  isAbout({ start, end }: Suggestion): boolean {
    return start === this.#suggestion.start && end === this.#suggestion.end
  }
}
