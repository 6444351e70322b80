// Underlines, the card and fixes, with a scripted checker so that no model's habits matter.

import type { Page } from '@playwright/test'
import { openLibrary } from '../support/library.js'
import { expect, type Start, test } from '../support/test.js'
import { card, choice, clickOn, RIGHT, textUnder, underlines, WRONG } from '../support/user.js'

type Script = Record<string, string[]>

/** Attaches a checker that offers these replacements wherever it finds these words. */
async function openField(start: Start, script: Script = { work: ['works', 'worked'] }) {
  const { page } = await openLibrary(start)
  const field = page.getByRole('textbox')
  const probe = await field.evaluateHandle((element: HTMLTextAreaElement, script) => {
    const state = { answering: true, asked: [] as string[], late: [] as (() => void)[] }
    const detach = emend.attach(element, {
      async check(text) {
        state.asked.push(text)
        if (!state.answering) await new Promise<void>((resolve) => state.late.push(resolve))
        const words = new RegExp(`(?<!\\w)(${Object.keys(script).join('|')})(?!\\w)`, 'g')
        return Array.from(text.matchAll(words), ({ 0: original, index: start }) => ({
          start,
          end: start + original.length,
          original,
          replacements: script[original] ?? [],
          category: 'verb-form',
          message: `Change ${original}.`,
          confidence: 1,
        }))
      },
    })
    return Object.assign(state, { detach })
  }, script)
  return { page, field, probe }
}

async function openCard(start: Start, text = WRONG, script?: Script) {
  const opened = await openField(start, script)
  await opened.field.fill(text)
  await clickOn(underlines(opened.page))
  await expect(card(opened.page)).toBeVisible()
  return opened
}

/** Stops the page's timers, and returns a way to run them on. */
async function stopClock(page: Page): Promise<(milliseconds: number) => Promise<void>> {
  await page.clock.install({ time: 0 })
  await page.clock.pauseAt(3_600_000)
  return (milliseconds) => page.clock.runFor(milliseconds)
}

async function nextPaint(page: Page): Promise<void> {
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame)
    await new Promise(requestAnimationFrame)
  })
}

test.describe('the card', () => {
  test('explains, leaves the focus alone, and closes on Escape', async ({ start }) => {
    const { page, field } = await openCard(start)
    await expect(card(page).locator('p')).toHaveText(['Verb form', 'Change work.'])
    await expect(card(page).getByRole('button')).toHaveText(['works', 'worked'])
    await expect(field).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(card(page)).toHaveCount(0)
  })

  test('closes on a click elsewhere', async ({ start }) => {
    const { page } = await openCard(start)
    await page.getByRole('button', { name: 'Send' }).click()
    await expect(card(page)).toHaveCount(0)
  })

  test('goes when its field does, and so does the overlay', async ({ start }) => {
    const { page, field } = await openCard(start)
    await field.evaluate((element) => element.remove())
    await expect(page.locator('emend-overlay')).toHaveCount(0)
  })

  test('works from the keyboard alone', async ({ start }) => {
    const { page, field } = await openField(start)
    await field.pressSequentially(WRONG)
    await expect(underlines(page)).toHaveCount(1)

    await page.keyboard.press('Alt+Enter')
    await expect(choice(page, 'works')).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(field).toBeFocused()

    for (const key of ['Alt+Enter', 'Tab', 'Enter']) await page.keyboard.press(key)
    await page.keyboard.type(' Yes.')
    await expect(field).toHaveValue('My brother worked in a bank. Yes.')
  })

  test('shows text that looks like HTML as text', async ({ start }) => {
    const [original, replacement] = ['<img src=a>', '<b>&amp;</b>']
    const { page, field } = await openCard(start, `See ${original}`, { [original]: [replacement] })
    await expect(card(page)).toContainText(`Change ${original}.`)
    await expect(page.locator('img, b')).toHaveCount(0)
    await choice(page, replacement).click()
    await expect(field).toHaveValue(`See ${replacement}`)
  })

  test('can be used in a modal dialog', async ({ start }) => {
    const { page, field } = await openField(start)
    await field.evaluate((element) => {
      const dialog = document.body.appendChild(document.createElement('dialog'))
      dialog.append(element)
      dialog.showModal()
    })
    await field.fill(WRONG)
    await clickOn(underlines(page))
    await choice(page, 'works').click()
    await expect(field).toHaveValue(RIGHT)
  })
})

test.describe('a fix', () => {
  test('types only what differs, in the right place after emoji', async ({ start }) => {
    const { page, field } = await openCard(start, `👩‍👩‍👧 😀 ${WRONG}`)
    const typed = await field.evaluateHandle((element) => {
      const typed: (string | null)[] = []
      element.addEventListener('input', (event) => typed.push((event as InputEvent).data))
      return typed
    })
    await choice(page, 'works').click()
    await expect(field).toHaveValue(`👩‍👩‍👧 😀 ${RIGHT}`)
    expect(await typed.jsonValue()).toEqual(['s'])
  })

  test('is a step of its own for undo, even at the caret', async ({ start }) => {
    const { page, field } = await openField(start)
    await field.pressSequentially('He work')
    await expect(underlines(page)).toHaveCount(1)
    for (const key of ['Alt+Enter', 'Enter']) await page.keyboard.press(key)
    await expect(field).toHaveValue('He works')
    await page.keyboard.press('ControlOrMeta+z')
    await expect(field).toHaveValue('He work')
  })

  test('is not offered again while the next answer is on its way', async ({ start }) => {
    const { page, field, probe } = await openCard(start, 'She is pilot.', { pilot: ['a pilot'] })
    await probe.evaluate((it) => (it.answering = false))
    await choice(page, 'a pilot').click()
    await expect(field).toHaveValue('She is a pilot.')
    await expect(underlines(page)).toHaveCount(0)
  })

  test('can be a pure deletion', async ({ start }) => {
    const { page, field } = await openCard(start, 'Go to to bed.', { 'to to': ['to'] })
    await choice(page, 'to').click()
    await expect(field).toHaveValue('Go to bed.')
  })

  test('is dropped if the page changed the text at the last moment', async ({ start }) => {
    const { page, field } = await openCard(start)
    await field.evaluate((element: HTMLTextAreaElement) => {
      addEventListener('click', () => (element.value = 'My brother walk in a park.'), true)
    })
    await choice(page, 'works').click()
    await expect(card(page)).toHaveCount(0)
    await expect(field).toHaveValue('My brother walk in a park.')
  })

  test('is dropped if it would be cut short by maxlength', async ({ start }) => {
    const { page, field } = await openCard(start)
    await field.evaluate((it: HTMLTextAreaElement) => (it.maxLength = it.value.length + 1))
    await choice(page, 'worked').click()
    await expect(field).toHaveValue(WRONG)
  })
})

test.describe('underlines', () => {
  test('shift with an edit before any new answer, and go with their word', async ({ start }) => {
    const { page, field, probe } = await openField(start)
    await field.fill(WRONG)
    await expect(underlines(page)).toHaveCount(1)
    await probe.evaluate((it) => (it.answering = false))

    await page.keyboard.press('ControlOrMeta+Home')
    await page.keyboard.type('Well.\nSo: ')
    await nextPaint(page)
    expect(await textUnder(underlines(page), field)).toBe('work')

    await page.keyboard.type('s')
    await expect(underlines(page)).toHaveCount(0)
    await expect(card(page)).toHaveCount(0)
  })

  test('ignore a late answer about an older text', async ({ start }) => {
    const { page, field, probe } = await openField(start)
    await probe.evaluate((it) => (it.answering = false))
    await field.fill(WRONG)
    await expect.poll(() => probe.evaluate((it) => it.asked)).toEqual([WRONG])
    await field.fill(RIGHT)
    await probe.evaluate((it) => it.late[0]?.())
    await nextPaint(page)
    expect(await underlines(page).count()).toBe(0)
  })

  test('follow scrolling, resizing and scaling', async ({ start }) => {
    const { page, field } = await openField(start)
    await field.fill(`${'Some words of quite uneven length fill a line. '.repeat(30)}${WRONG}\n`)
    const scrollTo = (top: number) => field.evaluate((it, top) => it.scrollTo({ top }), top)

    for (const style of ['', 'width: 287.6px; margin: 40px', 'transform: scale(0.8)']) {
      await scrollTo(0)
      await field.evaluate((it, style) => it.setAttribute('style', style), style)
      await expect(underlines(page)).toHaveCount(0)
      await scrollTo(1e6)
      expect(await textUnder(underlines(page), field)).toBe('work')
    }
  })

  test('hide where the page covers the field', async ({ start }) => {
    const { page, field } = await openField(start)
    await field.fill(WRONG)
    await expect(underlines(page)).toHaveCount(1)
    const send = page.getByRole('button', { name: 'Send' })
    await send.evaluate((it) => {
      it.onclick = () =>
        it.setAttribute('style', 'position: fixed; inset: 0; width: 100%; height: 100%')
    })
    await send.click()
    await expect(underlines(page)).toHaveCount(0)
  })

  test('wait for the word at the caret to be finished', async ({ start }) => {
    const { page, field, probe } = await openField(start)
    const runClock = await stopClock(page)
    await field.pressSequentially('He work')
    await runClock(500)
    expect(await probe.evaluate((it) => it.asked)).toEqual(['He work'])
    expect(await underlines(page).count()).toBe(0)

    await page.keyboard.press('Space')
    await runClock(50)
    expect(await underlines(page).count()).toBe(1)
  })

  test('wait for a composition to end', async ({ start }) => {
    const { page, field, probe } = await openField(start)
    const runClock = await stopClock(page)
    const keyboard = await page.context().newCDPSession(page)
    await field.pressSequentially('He ')
    await keyboard.send('Input.imeSetComposition', {
      text: 'work',
      selectionStart: 4,
      selectionEnd: 4,
    })
    await runClock(10_000)
    expect(await probe.evaluate((it) => it.asked)).toEqual([])

    await keyboard.send('Input.insertText', { text: 'work' })
    await runClock(10_000)
    expect(await underlines(page).count()).toBe(1)
  })
})

test('detaching leaves nothing in the page, and ends the checks', async ({ start }) => {
  const { page, field, probe } = await openCard(start)
  const runClock = await stopClock(page)
  await probe.evaluate((it) => it.detach())
  await field.fill('They work.')
  await runClock(10_000)
  expect(await page.locator('emend-overlay').count()).toBe(0)
  expect(await probe.evaluate((it) => it.asked)).toEqual([WRONG])
})
