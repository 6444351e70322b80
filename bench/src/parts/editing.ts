import type { JSHandle, Page } from '@playwright/test'
import { launch, load, textInput } from '../chromium.js'
import { Corpus, type Input } from '../corpus.js'
import { oneEdit } from '../one-edit.js'
import type { Editor } from '../page/editor.js'
import { atMost, count, milliseconds, type Part, spread, table, wordsASecond } from '../report.js'
import { interleave } from '../samples.js'
import { SENTENCE } from '../sizes.js'

/** The document is first checked in this many pieces, each of which is a sample of the speed. */
const PIECES = 10

/** Doubled, it is an error that any model underlines. */
const WORD = ' the '

export const editing: Part = async ({ documentWords: words, browserRounds: rounds }) => {
  await using corpus = await Corpus.open()
  await using chromium = await launch()
  const page = await chromium.open()
  const editor = await page.evaluateHandle(() => bench.openEditor())
  const check = (text: string) => editor.evaluate((it, text) => it.check(text), text)
  const lint = await load(page, 'harper')

  const pieces = Array.from({ length: PIECES }, () => corpus.document(words / PIECES))
  const { emend, harper } = await interleave(pieces, 1, {
    emend: check,
    harper: (text) => lint(textInput(text)),
  })
  const document = pieces.join('\n\n')
  const edit = await oneEdit({ place: 'in Chromium', corpus, document, words, rounds, check })

  await editor.evaluate((it, text) => it.show(text), document)
  const pairs = await corpus.inputs({ ...SENTENCE, count: 2 }, 1 + rounds, WORD)
  const withError = ({ sentences }: Input, index: number) =>
    sentences[index]?.replace(WORD, WORD.trimEnd() + WORD) ?? ''
  const { alone, typed } = await interleave(pairs, 1, {
    typed: (pair) => type(page, editor, withError(pair, 0)),
    alone: (pair) => check(withError(pair, 1)),
  })
  const delay = typed.median - alone.median

  return {
    title: `A document in ${chromium.name}, on one thread`,
    blocks: [
      table(
        ['', `${count(words / PIECES)} words`, 'Words a second'],
        [
          ['Emend', spread(emend), wordsASecond(words / PIECES, emend)],
          ['harper.js', spread(harper), wordsASecond(words / PIECES, harper)],
        ],
      ),
      edit.block,
      table(
        [
          'A sentence with an error',
          `Last key to underline, after ${count(words)} words`,
          'Difference',
        ],
        [[spread(alone), spread(typed), milliseconds(delay)]],
      ),
    ],
    targets: [
      edit.target,
      atMost("Last key to underline, less one sentence's check", delay, 300, milliseconds),
    ],
  }
}

/** Adds a paragraph whose last character is a real key press, and times its underline. */
async function type(page: Page, editor: JSHandle<Editor>, sentence: string): Promise<number> {
  // In an object, or Playwright would wait for the promise before anything is typed.
  const watch = await editor.evaluateHandle(
    (it, sentence) => ({ delay: it.untilUnderlined(sentence) }),
    sentence,
  )
  await page.keyboard.insertText(`\n\n${sentence.slice(0, -1)}`)
  await page.keyboard.press(sentence.slice(-1))
  const delay = await watch.evaluate((it) => it.delay)
  // The rest of the document may still be under way, and would slow the next contender.
  await page.locator('emend-overlay .underlines[aria-busy=false] .underline').last().waitFor()
  return delay
}
