import { Corpus } from '../corpus.js'
import { type NativeEngine, startNativeEngine } from '../native-engine.js'
import { oneEdit } from '../one-edit.js'
import {
  atLeast,
  atMost,
  count,
  megabytes,
  type Part,
  spread,
  table,
  times,
  wordsASecond,
} from '../report.js'
import { interleave, Samples } from '../samples.js'

export const documents: Part = async ({ documentWords: words, documentRounds, nativeRounds }) => {
  await using corpus = await Corpus.open()
  await using oneThread = await startNativeEngine(1)
  await using twoThreads = await startNativeEngine(2)
  const warmUp = corpus.document(words / 50)
  await oneThread.check(warmUp)
  await twoThreads.check(warmUp)

  const heap = { short: new Samples(), long: new Samples(), shared: new Samples() }
  async function check(engine: NativeEngine, text: string, bytes?: Samples): Promise<number> {
    const { cost } = await engine.check(text)
    bytes?.add(cost.peakBytes)
    return cost.milliseconds
  }
  const inputs = Array.from({ length: documentRounds }, () => ({
    short: corpus.document(words / 10),
    long: corpus.document(words),
  }))
  const taken = await interleave(inputs, 0, {
    short: ({ short }) => check(oneThread, short, heap.short),
    long: ({ long }) => check(oneThread, long, heap.long),
    shared: ({ long }) => check(twoThreads, long, heap.shared),
  })
  const edit = await oneEdit({
    place: 'natively',
    corpus,
    document: inputs.at(-1)?.long ?? '',
    words,
    rounds: nativeRounds,
    check: (text) => check(oneThread, text),
  })

  const row = (name: keyof typeof taken, words: number, threads: number) => [
    count(words),
    count(threads),
    spread(taken[name]),
    wordsASecond(words, taken[name]),
    megabytes(heap[name].median),
  ]
  const { peakBytes, keptBytes } = oneThread.loading
  return {
    title: 'Documents, natively',
    blocks: [
      table(
        ['Words', 'Threads', 'Time', 'Words a second', 'Peak heap above the model'],
        [row('short', words / 10, 1), row('long', words, 1), row('shared', words, 2)],
      ),
      `The model holds ${megabytes(keptBytes)} of heap, and ${megabytes(peakBytes)} at the peak of loading.`,
      edit.block,
    ],
    targets: [
      atLeast(
        'Two threads: speed against one',
        taken.long.median / taken.shared.median,
        1.7,
        times,
      ),
      atMost('Ten times the text: time', taken.long.median / taken.short.median, 12, times),
      atMost('Ten times the text: added heap', heap.long.median / heap.short.median, 10, times),
      edit.target,
    ],
  }
}
