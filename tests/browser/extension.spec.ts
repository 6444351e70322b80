// The extension in other people's pages, and its one engine.

import type { Page } from '@playwright/test'
import { expectAccessible } from '../support/axe.js'
import { engineTitles, serviceWorker, storeSettings } from '../support/extension.js'
import { replaceInFile } from '../support/products.js'
import { clickSealed, findSealed, foundBySearch } from '../support/sealed.js'
import { expect, type Session, test } from '../support/test.js'
import { card, choice, clickOn, counter, expectClean, nextPaint } from '../support/user.js'
import { expectUnderlines, RIGHT, typeFixAndUndo, underlines, WRONG } from '../support/user.js'

const TWO_WRONG = `${WRONG} She has two cat.`

async function openComments({ page, site }: Session) {
  await page.goto(`${site.url}comments.html`)
  return { page, field: fieldNamed(page, 'Comment') }
}

function fieldNamed(page: Page, name: string) {
  return page.getByRole('textbox', { name, exact: true })
}

test('as it ships: type, fix and undo on the CPU, out of sight of the page', async ({ start }) => {
  const { page, field } = await openComments(
    await start({ product: 'chrome', model: 'shipped', sealed: true }),
  )
  await field.pressSequentially(WRONG)
  await nextPaint(page)
  await clickSealed(page, '[aria-busy=false] .underline')
  await clickSealed(page, '.popup[style] .choice')
  await expect(field).toHaveValue(RIGHT)
  await page.keyboard.press('ControlOrMeta+z')
  await expect(field).toHaveValue(WRONG)
  await expect.poll(() => engineTitles(page)).toEqual(['Emend (cpu)'])

  await field.fill(TWO_WRONG)
  await findSealed(page, '[aria-label^="2 suggestions"]')
  const seen = await page.locator('emend-overlay').evaluate((it) => ({
    html: it.getHTML({ serializableShadowRoots: true }),
    root: it.shadowRoot,
    highlights: CSS.highlights.size,
    backdrop: getComputedStyle(it, '::backdrop').display,
  }))
  expect(seen).toEqual({ html: '', root: null, highlights: 0, backdrop: 'none' })
  expect(await page.evaluate(foundBySearch, ['2', 'suggestion'])).toEqual([])
})

test('type, fix and undo, with the tiny model on WebGPU', async ({ start }) => {
  const session = await start({ product: 'chrome', webgpu: true })
  await storeSettings(session.page, { backend: 'webgpu' })
  const { page, field } = await openComments(session)
  await typeFixAndUndo(page, field)
  await expect.poll(() => engineTitles(page)).toEqual(['Emend (webgpu)'])
})

test.describe('under a strict policy, it finds a field', () => {
  for (const name of ['Comment', 'Widget', 'Rich widget', 'Far down']) {
    test(`called ${name}`, async ({ extension }) => {
      const { page } = await openComments(extension)
      await typeFixAndUndo(page, fieldNamed(page, name))
    })
  }

  test('in a frame', async ({ extension }) => {
    const frame = (await openComments(extension)).page.frameLocator('iframe')
    await typeFixAndUndo(frame, frame.getByRole('textbox'))
  })

  test('in a modal dialog', async ({ extension }) => {
    const { page } = await openComments(extension)
    await page.locator('dialog').evaluate((it: HTMLDialogElement) => it.showModal())
    await typeFixAndUndo(page, fieldNamed(page, 'In a dialog'))
  })

  test('that is added late, in a closed shadow root', async ({ extension }) => {
    const { page } = await openComments(extension)
    const field = await page.evaluateHandle(() => {
      const host = document.body.appendChild(document.createElement('div'))
      return host.attachShadow({ mode: 'closed' }).appendChild(document.createElement('textarea'))
    })
    await field.evaluate((it) => it.focus())
    await page.keyboard.type(WRONG)
    await expectUnderlines(page, 1)
    await clickOn(underlines(page))
    await choice(page, 'works').click()
    await expect.poll(() => field.evaluate((it) => it.value)).toBe(RIGHT)
  })
})

test('it finds an editor that was written into a blank frame', async ({ extension }) => {
  const { page, site } = extension
  await page.goto(`${site.url}secrets.html`)
  await page.evaluate(() => {
    const frame = Object.assign(document.createElement('iframe'), { width: 500, height: 300 })
    document.body.replaceChildren(frame)
    const inner = frame.contentDocument?.open()
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- older editors do just this
    inner?.write('<!doctype html><body style="height: 200px">')
    inner?.close()
    if (inner) inner.designMode = 'on'
  })
  const frame = page.frameLocator('iframe')
  await typeFixAndUndo(frame, frame.locator('body'))
})

test('underlines leave with their word when a box scrolls, and come back', async ({
  extension,
}) => {
  const { page } = await openComments(extension)
  await fieldNamed(page, 'Far down').pressSequentially(WRONG)
  await expectUnderlines(page, 1)
  const scrollBy = (y: number) =>
    page.locator('.scroller').evaluate((it, y) => it.scrollBy(0, y), y)
  await scrollBy(150)
  await expect(underlines(page)).toHaveCount(0)
  await expect(counter(page)).toBeHidden()
  await scrollBy(-150)
  await clickOn(underlines(page))
  await expect(choice(page, 'works')).toBeVisible()
})

test('the counter opens the list, and Accept all empties it', async ({ extension }) => {
  const { page, field } = await openComments(extension)
  await field.fill(TWO_WRONG)
  await expect(counter(page)).toHaveAccessibleName('Emend: 2 suggestions')
  await counter(page).click()
  await expect(card(page).locator('ins')).toHaveText(['works', 'cats'])
  await choice(page, 'Accept all').click()
  await expect(field).toHaveValue(`${RIGHT} She has two cats.`)
  await expect(field).toBeFocused()
  await expectClean(page)
})

test('the list and the card work from the keyboard alone, and speak', async ({ extension }) => {
  const { page, field } = await openComments(extension)
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await press('Tab')
  await page.keyboard.type(TWO_WRONG)
  await expectUnderlines(page, 2)
  const announcement = '2 suggestions. Press Alt+Enter to review.'
  await expect(page.locator('[aria-live] > *')).toHaveAccessibleName(announcement)

  await press('Alt+Shift+Enter')
  await expect(choice(page, 'Accept all')).toBeFocused()
  await press('Tab', 'Enter')
  await expect(choice(page, 'cats')).toBeFocused()
  await press('Escape')
  await expect(field).toBeFocused()

  await press('Alt+Enter')
  await expect(choice(page, 'cats')).toBeFocused()
  await press('Space')
  await page.keyboard.type(' Yes.')
  await expect(field).toHaveValue(`${RIGHT} She has two cats. Yes.`)
})

test('axe finds nothing serious in the card or the list', async ({ extension }) => {
  // Only in a dialog is the overlay inside the body, where axe can work out contrast.
  const { page } = await openComments(extension)
  await page.locator('dialog').evaluate((it: HTMLDialogElement) => it.showModal())
  await fieldNamed(page, 'In a dialog').fill(WRONG)
  await expectUnderlines(page, 1)
  for (const key of ['Alt+Enter', 'Alt+Shift+Enter']) {
    await page.keyboard.press(key)
    await expect(choice(page, 'works')).toBeVisible()
    await expectAccessible(page, 'emend-overlay')
    await page.keyboard.press('Escape')
  }
})

test('a page cannot open a card or apply a fix by faking events', async ({ extension }) => {
  const { page, field } = await openComments(extension)
  await field.fill(WRONG)
  await expect(underlines(page)).toHaveCount(1)
  const { x = 0, y = 0 } = (await underlines(page).boundingBox()) ?? {}
  await field.dispatchEvent('click', { clientX: x + 5, clientY: y + 5 })
  await field.dispatchEvent('keydown', { key: 'Enter', altKey: true })
  await counter(page).dispatchEvent('click')
  await nextPaint(page)
  expect(await card(page).count()).toBe(0)

  await clickOn(underlines(page))
  for (const name of ['works', 'Ignore']) await choice(page, name).dispatchEvent('click')
  await nextPaint(page)
  await expect(card(page)).toBeVisible()
  await expect(field).toHaveValue(WRONG)
})

test('one engine serves two tabs, and comes back after the browser stops it', async ({ start }) => {
  const session = await start({ product: 'chrome' })
  const { page, field } = await openComments(session)
  const second = await openComments({ ...session, page: await page.context().newPage() })
  await typeFixAndUndo(second.page, second.field)
  await page.bringToFront()
  await typeFixAndUndo(page, field)
  expect(await engineTitles(page)).toHaveLength(1)
  await field.clear()

  const worker = await serviceWorker(page)
  await worker.evaluate(() => chrome.offscreen.closeDocument())
  const browser = await page.context().newCDPSession(page)
  await browser.send('ServiceWorker.enable')
  await browser.send('ServiceWorker.stopAllWorkers')
  await expect.poll(() => engineTitles(page)).toEqual([])

  await typeFixAndUndo(page, field)
})

test('the engine goes away when nobody types', async ({ start }) => {
  const shorten = (folder: string) =>
    replaceInFile(`${folder}/offscreen.js`, 'IDLE_LIMIT = 3e5', 'IDLE_LIMIT = 500')
  const { page, field } = await openComments(await start({ product: 'chrome', alter: shorten }))
  await field.fill(WRONG)
  await expect(underlines(page)).toHaveCount(1)
  await expect.poll(() => engineTitles(page)).toEqual([])
  await field.fill(RIGHT)
  await expectClean(page)
})
