import { type NativeEngine, startNativeEngine } from './native-engine.js'
import type { Shape } from './sizes.js'
import { readWritten } from './written.js'

const SENTENCES_A_PARAGRAPH = 5
/** A longer sentence is made of several, since few were written so long. */
const LONGEST_CLAUSE = 24

/** What one call is given: the same sentences as text for a checker and as numbers for an encoder. */
export interface Input {
  sentences: string[]
  text: string
  subwords: number[][]
}

export const countWords = (text: string) => text.split(/\s+/).length

/** Hands out no sentence twice, so that a cache never has the answer. */
export class Corpus implements AsyncDisposable {
  /** Its own, because trying a sentence leaves it in the cache. */
  readonly #engine: NativeEngine
  readonly #unused: Set<string>

  private constructor(engine: NativeEngine, sentences: string[]) {
    this.#engine = engine
    this.#unused = new Set(sentences)
  }

  static async open(): Promise<Corpus> {
    const sentences = await readWritten()
    return new Corpus(await startNativeEngine(), sentences)
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#engine[Symbol.asyncDispose]()
  }

  /** Sentences that get no suggestion, so that a check of one is exactly one pass of the network. */
  async inputs(shape: Shape, rounds: number, containing = ''): Promise<Input[]> {
    const found = this.#cleanSentences(shape.subwords, containing)
    const inputs: Input[] = []
    while (inputs.length < rounds) {
      const sentences: string[] = []
      const subwords: number[][] = []
      while (sentences.length < shape.count) {
        const { value: sentence } = await found.next()
        sentences.push(sentence)
        subwords.push(await this.#engine.subwords(sentence))
      }
      inputs.push({ sentences, text: sentences.join(' '), subwords })
    }
    return inputs
  }

  /** Paragraphs of sentences as they come, false alarms and all, with about this many words. */
  document(words: number): string {
    let text = ''
    let [sentences, written] = [0, 0]
    for (const sentence of this.#unused) {
      if (written + countWords(sentence) / 2 > words) return text.trim()
      this.#unused.delete(sentence)
      written += countWords(sentence)
      text += sentence + (++sentences % SENTENCES_A_PARAGRAPH === 0 ? '\n\n' : ' ')
    }
    throw new Error(`Too few sentences are left for ${words} words.`)
  }

  async *#cleanSentences(length: number, containing: string): AsyncGenerator<string, never> {
    const clauses = Math.ceil(length / LONGEST_CLAUSE)
    let parts: string[] = []
    for (const sentence of this.#unused) {
      parts = [...parts, sentence].slice(-clauses)
      const text = parts.reduce((first, second) => `${first.slice(0, -1)}; ${asClause(second)}`)
      if (!text.includes(containing)) continue
      if ((await this.#engine.subwords(text)).length !== length) continue
      for (const part of parts.splice(0)) this.#unused.delete(part)
      if ((await this.#engine.check(text)).suggestions === 0) yield text
    }
    throw new Error(`Too few sentences have ${length} subwords.`)
  }
}

function asClause(sentence: string): string {
  return sentence.replace(/^(?!I\b)./, (initial) => initial.toLowerCase())
}
