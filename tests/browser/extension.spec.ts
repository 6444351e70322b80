import { engineTitles, serviceWorker, storeSettings } from '../support/extension.js'
import { expect, type Setup, type Start, test } from '../support/test.js'
import { card, choice, clickOn, typeFixAndUndo, underlines, WRONG } from '../support/user.js'

async function openComments(start: Start, setup?: Setup) {
  const { page, site } = await start({ product: 'chrome', ...setup })
  // A page that loads before the extension does gets no content script.
  await serviceWorker(page)
  await page.goto(`${site.url}comments.html`)
  return { page, field: page.getByRole('textbox', { name: 'Comment' }) }
}

test('type, fix and undo, with the shipped model on the CPU', async ({ start }) => {
  const { page, field } = await openComments(start, { model: 'shipped' })
  await storeSettings(page, { version: 1, backend: 'cpu' })
  await typeFixAndUndo(page, field)
  await expect.poll(() => engineTitles(page)).toEqual(['Emend (cpu)'])
})

test('type, fix and undo, with the tiny model on WebGPU', async ({ start }) => {
  const { page, field } = await openComments(start, { webgpu: true })
  await storeSettings(page, { version: 1, backend: 'webgpu' })
  await typeFixAndUndo(page, field)
  await expect.poll(() => engineTitles(page)).toEqual(['Emend (webgpu)'])
})

test('one engine serves a frame and a shadow root', async ({ start }) => {
  const { page } = await openComments(start)
  const frame = page.frameLocator('iframe')
  await typeFixAndUndo(frame, frame.getByRole('textbox'))
  await typeFixAndUndo(page, page.getByRole('textbox', { name: 'Widget' }))
  expect(await engineTitles(page)).toHaveLength(1)
})

test('secret and opted-out fields are never sent to the engine', async ({ start }) => {
  const { page, field } = await openComments(start)
  const worker = await serviceWorker(page)
  const wakes = await worker.evaluateHandle(() => {
    const wakes = { count: 0 }
    chrome.runtime.onMessage.addListener(() => {
      wakes.count++
    })
    return wakes
  })

  const excluded = await page.getByRole('group').getByRole('textbox').all()
  expect(excluded).toHaveLength(6)
  for (const each of excluded) {
    await each.fill(WRONG)
    // Timers run in order, so this one outlasts the delay before a check however slow the machine.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 400)))
  }

  await field.fill(WRONG)
  await expect(underlines(page)).toHaveCount(1)
  expect(await wakes.evaluate(({ count }) => count)).toBe(1)
})

test('a page can neither apply a fix nor restyle the overlay', async ({ start }) => {
  const { page, field } = await openComments(start)
  await field.fill(WRONG)
  await clickOn(underlines(page))
  await choice(page, 'works').dispatchEvent('click')
  await expect(card(page)).toBeVisible()
  await expect(field).toHaveValue(WRONG)

  const overlay = page.locator('emend-overlay')
  expect(await overlay.evaluate((it) => getComputedStyle(it, '::backdrop').display)).toBe('none')
})

test('the engine comes back after the browser has stopped everything', async ({ start }) => {
  const { page, field } = await openComments(start)
  await typeFixAndUndo(page, field)
  await field.clear()

  const worker = await serviceWorker(page)
  await worker.evaluate(() => chrome.offscreen.closeDocument())
  const browser = await page.context().newCDPSession(page)
  await browser.send('ServiceWorker.enable')
  await browser.send('ServiceWorker.stopAllWorkers')
  await expect.poll(() => engineTitles(page)).toEqual([])

  await typeFixAndUndo(page, field)
})
