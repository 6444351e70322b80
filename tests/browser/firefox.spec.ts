import { expect, test } from '@playwright/test'
import { appendFile } from 'node:fs/promises'
import type { Page } from 'puppeteer-core'
import { editorUrl, modelOf, UNDO_GROUPING } from '../support/editors.js'
import { type Firefox, type FirefoxSetup, startFirefox } from '../support/firefox.js'
import { replaceInFile } from '../support/products.js'
import { foundBySearch } from '../support/sealed.js'
import { RIGHT, selectedText, WRONG } from '../support/user.js'

const FIELD = 'textarea, input, [contenteditable=true]'

let firefox: Firefox
let page: Page

function useFirefox(setup: FirefoxSetup): void {
  test.beforeAll(async () => (firefox = await startFirefox(setup)))
  test.afterAll(() => firefox.close())
  test.beforeEach(async () => (page = await firefox.browser.newPage()))
  test.afterEach(() => page.close())
}

function boxesOf(selector: string) {
  return page.evaluate((selector) => {
    const found = document.querySelector('emend-overlay')?.shadowRoot?.querySelectorAll(selector)
    return Array.from(found ?? [], (it) => it.getBoundingClientRect().toJSON() as DOMRect)
  }, selector)
}

async function clickOn(selector: string, across = 0.5): Promise<void> {
  await expect.poll(() => boxesOf(selector), selector).toHaveLength(1)
  const [box] = await boxesOf(selector)
  if (box) await page.mouse.click(box.x + box.width * across, box.y + box.height / 2)
}

async function holding(key: 'Shift' | 'Control' | 'Meta', act: () => Promise<void>): Promise<void> {
  await page.keyboard.down(key)
  await act()
  await page.keyboard.up(key)
}

async function typeFixAndUndo(expectText: (text: string) => Promise<void>): Promise<void> {
  await page.bringToFront()
  await page.locator(FIELD).click()
  await page.keyboard.type(WRONG)
  await page.evaluate(() => new Promise(requestAnimationFrame))
  await clickOn('[aria-busy=false] .underline', 0.04)
  await holding('Shift', () => clickOn('.underline', 0.96))
  expect(await page.$eval(FIELD, selectedText)).toBe('work')
  await page.keyboard.press('ArrowRight')
  await new Promise((resolve) => setTimeout(resolve, UNDO_GROUPING))

  await clickOn('.underline')
  await clickOn('.popup[style] .choice:first-child')
  await expectText(RIGHT)
  await expect.poll(() => boxesOf('.counter.done')).toHaveLength(1)
  await holding(process.platform === 'darwin' ? 'Meta' : 'Control', () => page.keyboard.press('z'))
  await expectText(WRONG)
}

const NAMES = [
  'textarea',
  'input',
  'react-textarea',
  'contenteditable',
  'prosemirror',
  'lexical',
  'quill',
  'slate',
  'draft',
  'ckeditor',
]

test.describe('Firefox', () => {
  useFirefox({ model: 'shipped' })

  for (const name of NAMES) {
    test(`${name}: type, fix and undo`, async () => {
      await page.goto(editorUrl(firefox.site.url, name))
      await page.waitForFunction(() => typeof readEditor === 'function')
      const model = () => page.evaluate(() => readEditor())
      await typeFixAndUndo((text) => expect.poll(model).toBe(modelOf(name, text)))
    })
  }

  test('type, fix and undo under a strict policy', async () => {
    await page.goto(`${firefox.site.url}comments.html`)
    const value = () => page.$eval('textarea', (it) => it.value)
    await typeFixAndUndo((text) => expect.poll(value).toBe(text))
  })

  test('the page cannot search for the count', async () => {
    await page.goto(`${firefox.site.url}comments.html`)
    await page.type('textarea', WRONG)
    await expect.poll(() => boxesOf('[aria-label^="1 suggestion"]')).toHaveLength(1)
    expect(await page.evaluate(foundBySearch, ['1', 'suggestion'])).toEqual([])
  })
})

test.describe('an impatient Firefox', () => {
  useFirefox({
    model: 'tiny',
    preferences: { 'extensions.background.idle.timeout': 3000 },
    async alter(folder) {
      const script = `${folder}/background.js`
      await replaceInFile(script, 'IDLE_LIMIT = 3e5', 'IDLE_LIMIT = 500')
      await replaceInFile(script, 'HEARTBEAT = 1e4', 'HEARTBEAT = 300')
      // A test cannot look into the extension, so this makes the stop show in the page's title.
      await appendFile(
        script,
        'chrome.runtime.onSuspend.addListener(() => chrome.storage.local.set({ at: Date.now() }))',
      )
      await appendFile(
        `${folder}/content.js`,
        "chrome.storage.onChanged.addListener(({ at }) => at && (document.title = 'Stopped'))",
      )
    },
  })

  test('stops the idle engine, which comes back for the next check', async () => {
    await page.goto(`${firefox.site.url}comments.html`)
    await page.type('textarea', WRONG)
    await expect.poll(() => boxesOf('[aria-busy=false] .underline')).toHaveLength(1)
    await page.evaluate(() => (document.title = 'Running'))
    await expect.poll(() => page.title()).toBe('Stopped')

    await page.reload()
    const value = () => page.$eval('textarea', (it) => it.value)
    await page.$eval('textarea', (it) => (it.value = ''))
    await typeFixAndUndo((text) => expect.poll(value).toBe(text))
  })
})
