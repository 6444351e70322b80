// `npm run bench:typing`: what the extension adds to the page's thread for each key in a long text.

import type { Page } from '@playwright/test'
import { editorUrl, openEditor } from '../support/editors.js'
import { expect, test } from '../support/test.js'
import { counter, nextPaint, underlines, WRONG } from '../support/user.js'

const TYPED = 'These are the words that get typed, one key at a time, in the middle of the text. '
/** Long enough for a check to start, in milliseconds. */
const PAUSE = 500
/** 50 words with one mistake. The same every time, so that the engine is soon done with it. */
const PARAGRAPH =
  `${WRONG} He takes the train every morning and reads the newspaper on the way. In the evening ` +
  'he walks home through the park, where he often meets an old friend. They talk about their ' +
  'families and make plans for the weekend after next.'
const PARAGRAPHS = Array<string>(200).fill(PARAGRAPH)

const CASES = [
  { title: 'a text area', name: 'textarea', parts: [PARAGRAPHS.join('\n\n')] },
  { title: 'a text area, as one paragraph', name: 'textarea', parts: [PARAGRAPHS.join(' ')] },
  { title: 'an editable element', name: 'contenteditable', parts: PARAGRAPHS },
]

interface TraceEvent {
  name: string
  /** The thread's own time in microseconds, which other work on the machine does not add to. */
  tdur?: number
  args?: { data?: { url?: string } }
}

for (const { title, name, parts } of CASES) {
  test(`10,000 words in ${title}`, async ({ extension: { page, site } }) => {
    const { field } = await openEditor(page, editorUrl(site.url, name))
    await field.evaluate((element, parts) => {
      const paragraph = (textContent: string) =>
        Object.assign(document.createElement('p'), { textContent })
      element.style.cssText = 'width: 800px; height: 520px; overflow: auto'
      if (element instanceof HTMLTextAreaElement) element.value = parts.join()
      else element.replaceChildren(...parts.map(paragraph))
      element.scrollTop = element.scrollHeight / 2
    }, parts)
    await field.click()
    await expect(counter(page)).toHaveAccessibleName('Emend: 200 suggestions')
    const visible = await underlines(page).count()

    const perKey = async (keys: string, pause: number) => {
      const milliseconds = await timeInContentScript(page, keys.length, async () => {
        for (const key of keys) {
          await page.keyboard.type(key)
          await nextPaint(page)
          if (pause > 0) await settle(page, pause)
        }
        await settle(page, PAUSE)
      })
      return (milliseconds / keys.length).toFixed(1)
    }
    const [steady, halting] = [await perKey(TYPED, 0), await perKey(TYPED.slice(0, 16), PAUSE)]
    console.log(
      `${title}: ${steady} ms a key, ${halting} with a check; ${visible} underlines in view`,
    )
  })
}

async function settle(page: Page, pause: number): Promise<void> {
  await page.waitForTimeout(pause)
  await expect(page.locator('emend-overlay .underlines[aria-busy=false]')).toBeAttached()
}

/** It includes any layout that the script forces. */
async function timeInContentScript(
  page: Page,
  keyCount: number,
  act: () => Promise<void>,
): Promise<number> {
  const devTools = await page.context().newCDPSession(page)
  const events: TraceEvent[] = []
  devTools.on('Tracing.dataCollected', ({ value }) =>
    events.push(...(value as unknown as TraceEvent[])),
  )
  await devTools.send('Tracing.start', {
    traceConfig: { includedCategories: ['devtools.timeline'] },
  })
  await act()
  const complete = new Promise((resolve) => devTools.once('Tracing.tracingComplete', resolve))
  await devTools.send('Tracing.end')
  await complete

  const calls = events.filter(
    (it) => it.name === 'FunctionCall' && it.args?.data?.url?.endsWith('/content.js'),
  )
  expect(calls.length, 'calls into the content script').toBeGreaterThan(keyCount)
  return calls.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / 1000
}
