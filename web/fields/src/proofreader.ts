import type { Checker, Suggestion } from 'emend'
import { changeBetween, shiftSuggestions } from './change.js'
import type { Content } from './field/field.js'
import { EMPTY_MEMORY, wantedBy } from './memory.js'
import { overlap, type Passage, passagesOf } from './passages.js'
import type { Memory } from './types.js'

/** How long the text must rest before it is checked, in milliseconds. */
const CHECK_DELAY = 200

export type Status = 'checking' | 'done' | 'failed'

interface Surroundings {
  caret: () => number
  onAnswer: () => void
}

/** Keeps a list of suggestions true to a text that keeps changing. */
export class Proofreader {
  content: Content = { text: '', protected: [] }
  suggestions: readonly Suggestion[] = []
  status: Status = 'done'
  memory = EMPTY_MEMORY
  /** The checker has answered, and has not failed since. */
  isWorking = false

  readonly #checker: Pick<Checker, 'check'>
  readonly #surroundings: Surroundings
  #isWanted = wantedBy(EMPTY_MEMORY)
  /** What the checker said about each of the present passages, by `keyOf`. */
  #answers = new Map<string, Suggestion[]>()
  #timer: ReturnType<typeof setTimeout> | undefined
  #request: AbortController | undefined

  constructor(checker: Pick<Checker, 'check'>, surroundings: Surroundings) {
    this.#checker = checker
    this.#surroundings = surroundings
  }

  /** Takes the field's latest content, and returns whether it differs from the last. */
  update(content: Content): boolean {
    if (content === this.content) return false
    const change = changeBetween(this.content.text, content.text)
    this.suggestions = shiftSuggestions(this.suggestions, change, content.text).filter(
      (suggestion) => !content.protected.some((span) => overlap(span, suggestion)),
    )
    this.content = content
    this.#schedule()
    return true
  }

  /** Hides at once what the memory rules out, and asks the checker about everything again. */
  recheck(memory: Memory): void {
    this.memory = memory
    this.#isWanted = wantedBy(memory)
    this.suggestions = this.suggestions.filter((each) => this.#isWanted(each, this.content.text))
    this.#answers.clear()
    this.#schedule()
  }

  drop({ start }: Suggestion): void {
    this.suggestions = this.suggestions.filter((each) => each.start !== start)
  }

  stop(): void {
    clearTimeout(this.#timer)
    this.#request?.abort()
  }

  #schedule(): void {
    this.stop()
    this.status = 'checking'
    this.#timer = setTimeout(() => void this.#check(), CHECK_DELAY)
  }

  async #check(): Promise<void> {
    const { signal } = (this.#request = new AbortController())
    const passages = passagesOf(this.content)
    const unknown = this.#reuseAnswers(passages)
    const caret = this.#surroundings.caret()
    const distance = ({ start, end }: Passage) => Math.max(start - caret, caret - end, 0)

    try {
      for (const passage of unknown.sort((a, b) => distance(a) - distance(b))) {
        await this.#ask(passage, signal)
        this.#surroundings.onAnswer()
      }
      this.status = 'done'
    } catch (error) {
      if (signal.aborted) return
      console.warn('Emend could not check this text.', error)
      this.status = 'failed'
      this.isWorking = false
    }
    this.#surroundings.onAnswer()
  }

  /** Returns the passages with no answer yet. They keep their old suggestions, so none flickers. */
  #reuseAnswers(passages: Passage[]): Passage[] {
    const earlier = this.#answers
    const unknown: Passage[] = []
    this.#answers = new Map()
    this.suggestions = passages.flatMap((passage) => {
      const answer = earlier.get(keyOf(passage))
      if (answer) return this.#keep(passage, answer)
      unknown.push(passage)
      return this.suggestions.filter(
        ({ start, end }) => start >= passage.start && end <= passage.end,
      )
    })
    return unknown
  }

  async #ask(passage: Passage, signal: AbortSignal): Promise<void> {
    const options = { signal, protected: passage.protected, words: this.memory.words }
    const answer = await this.#checker.check(passage.text, options)
    // A checker may answer in spite of the signal, about a text that is gone.
    signal.throwIfAborted()
    const wanted = answer.filter(
      (each) =>
        passage.text.slice(each.start, each.end) === each.original &&
        !passage.protected.some((span) => overlap(span, each)) &&
        this.#isWanted(each, passage.text),
    )
    this.isWorking = true
    this.suggestions = [
      ...this.suggestions.filter(({ end }) => end <= passage.start),
      ...this.#keep(passage, wanted),
      ...this.suggestions.filter(({ start }) => start >= passage.end),
    ]
  }

  /** Remembers an answer, and returns it with offsets into the whole text. */
  #keep(passage: Passage, answer: Suggestion[]): Suggestion[] {
    this.#answers.set(keyOf(passage), answer)
    const { start } = passage
    return answer.map((each) => ({ ...each, start: start + each.start, end: start + each.end }))
  }
}

function keyOf(passage: Passage): string {
  return JSON.stringify(passage.protected) + passage.text
}
