import type { Checker, Suggestion } from 'emend'
import { changeBetween, shiftSuggestions } from './change.js'

/** How long the text must rest before it is checked, in milliseconds. */
const CHECK_DELAY = 200

/** Keeps a list of suggestions true to a text that keeps changing. */
export class Proofreader {
  readonly #checker: Pick<Checker, 'check'>
  readonly #onAnswer: () => void
  #text = ''
  #suggestions: readonly Suggestion[] = []
  #timer: ReturnType<typeof setTimeout> | undefined
  #request: AbortController | undefined
  #suspended = false

  constructor(checker: Pick<Checker, 'check'>, onAnswer: () => void) {
    this.#checker = checker
    this.#onAnswer = onAnswer
  }

  get text(): string {
    return this.#text
  }

  get suggestions(): readonly Suggestion[] {
    return this.#suggestions
  }

  get suspended(): boolean {
    return this.#suspended
  }

  /** Takes the latest text, and returns whether it differs from the last. */
  update(text: string): boolean {
    if (text === this.#text) return false
    this.#suggestions = shiftSuggestions(this.#suggestions, changeBetween(this.#text, text), text)
    this.#text = text
    this.#reschedule()
    return true
  }

  drop({ start }: Suggestion): void {
    this.#suggestions = this.#suggestions.filter((each) => each.start !== start)
  }

  /** Stops checking. The suggestions still follow the text. */
  suspend(): void {
    this.#suspended = true
    this.#reschedule()
  }

  resume(): void {
    this.#suspended = false
    this.#reschedule()
  }

  #reschedule(): void {
    clearTimeout(this.#timer)
    this.#request?.abort()
    if (this.#suspended || this.#text.trim() === '') return
    this.#timer = setTimeout(() => void this.#check(), CHECK_DELAY)
  }

  async #check(): Promise<void> {
    const { signal } = (this.#request = new AbortController())
    let suggestions: Suggestion[] = []
    try {
      suggestions = await this.#checker.check(this.#text, { signal })
    } catch (error) {
      if (!signal.aborted) console.warn('Emend could not check this text.', error)
    }
    // A checker may answer in spite of the signal, about a text that is gone.
    if (signal.aborted) return
    this.#suggestions = suggestions
    this.#onAnswer()
  }
}
