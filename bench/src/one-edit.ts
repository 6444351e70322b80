import type { Corpus } from './corpus.js'
import { atMost, count, spread, table, type Target, times } from './report.js'
import { interleave } from './samples.js'
import { SENTENCE } from './sizes.js'

interface Setting {
  place: string
  corpus: Corpus
  /** It must have been checked already. */
  document: string
  words: number
  rounds: number
  check: (text: string) => Promise<number>
}

/** Times a document with one new sentence in its middle, against a new sentence alone. */
export async function oneEdit(setting: Setting): Promise<{ block: string; target: Target }> {
  const { place, corpus, document, words, rounds, check } = setting
  const middle = document.indexOf('\n\n', document.length / 2)
  const pairs = await corpus.inputs({ ...SENTENCE, count: 2 }, rounds)
  const { alone, edited } = await interleave(pairs, 0, {
    alone: ({ sentences: [first = ''] }) => check(first),
    edited: ({ sentences: [, second = ''] }) =>
      check(`${document.slice(0, middle)} ${second}${document.slice(middle)}`),
  })
  const ratio = edited.median / alone.median
  const edit = `One edit in ${count(words)} words`
  return {
    block: table(
      [`A sentence of ${SENTENCE.label}`, edit, 'Ratio'],
      [[spread(alone), spread(edited), times(ratio)]],
    ),
    target: atMost(`${edit}, ${place}: time against one sentence`, ratio, 1.5, times),
  }
}
