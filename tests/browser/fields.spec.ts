// Underlines, the card and fixes, with a scripted checker so that no model's habits matter.

import { attachScripted, type Script } from '../support/scripted.js'
import { expect, type Session, test } from '../support/test.js'
import { card, choice, clickOn, counter, nextPaint, textUnder } from '../support/user.js'
import { outlastCheckDelay, RIGHT, typeFixAndUndo, underlines, WRONG } from '../support/user.js'

async function openField({ page, site }: Session, script: Script = { work: ['works', 'worked'] }) {
  await page.goto(`${site.url}library.html`)
  const field = page.getByRole('textbox')
  return { page, field, probe: await attachScripted(field, site, script) }
}

async function openCard(web: Session, text = WRONG, script?: Script) {
  const opened = await openField(web, script)
  await opened.field.fill(text)
  await clickOn(underlines(opened.page))
  await expect(card(opened.page)).toBeVisible()
  return opened
}

test.describe('the card', () => {
  test('explains, leaves the focus alone, and closes on Escape', async ({ web }) => {
    const { page, field } = await openCard(web)
    await expect(card(page).locator('p')).toHaveText([
      'Verb form',
      'brother workworks in',
      'Change work.',
    ])
    await expect(card(page).locator('del, ins')).toHaveText(['work', 'works'])
    await expect(card(page).locator('.choice')).toHaveText(['works', 'worked'])
    await expect(field).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(card(page)).toHaveCount(0)
  })

  test('closes on a click elsewhere', async ({ web }) => {
    const { page } = await openCard(web)
    await page.getByRole('button', { name: 'Send' }).click()
    await expect(card(page)).toHaveCount(0)
  })

  test('goes when its field does, and so does the overlay', async ({ web }) => {
    const { page, field } = await openCard(web)
    await field.evaluate((element) => element.remove())
    await expect(page.locator('emend-overlay')).toHaveCount(0)
  })

  test('works from the keyboard alone', async ({ web }) => {
    const { page, field } = await openField(web)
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

  test('shows text that looks like HTML as text', async ({ web }) => {
    const [original, replacement] = ['<img src=a>', '<b>&amp;</b>']
    const { page, field } = await openCard(web, `See ${original}`, { [original]: [replacement] })
    await expect(card(page)).toContainText(`Change ${original}.`)
    await expect(page.locator('img, b')).toHaveCount(0)
    await choice(page, replacement).click()
    await expect(field).toHaveValue(`See ${replacement}`)
  })

  test('can be used in a modal dialog', async ({ web }) => {
    const { page, field } = await openField(web)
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
  test('types only what differs, in the right place after emoji', async ({ web }) => {
    const { page, field } = await openCard(web, `👩‍👩‍👧 😀 ${WRONG}`)
    const typed = await field.evaluateHandle((element) => {
      const typed: (string | null)[] = []
      element.addEventListener('input', (event) => typed.push((event as InputEvent).data))
      return typed
    })
    await choice(page, 'works').click()
    await expect(field).toHaveValue(`👩‍👩‍👧 😀 ${RIGHT}`)
    expect(await typed.jsonValue()).toEqual(['s'])
  })

  test('is a step of its own for undo, even at the caret', async ({ web }) => {
    const { page, field } = await openField(web)
    await field.pressSequentially('He work')
    await outlastCheckDelay(page)
    for (const key of ['Alt+Enter', 'Enter']) await page.keyboard.press(key)
    await expect(field).toHaveValue('He works')
    await page.keyboard.press('ControlOrMeta+z')
    await expect(field).toHaveValue('He work')
  })

  test('is not offered again while the next answer is on its way', async ({ web }) => {
    const { page, field, probe } = await openCard(web, 'She is pilot.', { pilot: ['a pilot'] })
    await probe.evaluate((it) => (it.answering = false))
    await choice(page, 'a pilot').click()
    await expect(field).toHaveValue('She is a pilot.')
    await expect(underlines(page)).toHaveCount(0)
  })

  test('can be a pure deletion', async ({ web }) => {
    const { page, field } = await openCard(web, 'Go to to bed.', { 'to to': ['to'] })
    await choice(page, 'to').click()
    await expect(field).toHaveValue('Go to bed.')
  })

  test('is dropped if the page changed the text at the last moment', async ({ web }) => {
    const { page, field } = await openCard(web)
    await field.evaluate((element: HTMLTextAreaElement) => {
      addEventListener('click', () => (element.value = 'My brother walk in a park.'), true)
    })
    await choice(page, 'works').click()
    await expect(card(page)).toHaveCount(0)
    await expect(field).toHaveValue('My brother walk in a park.')
  })

  test('is dropped if it would be cut short by maxlength', async ({ web }) => {
    const { page, field } = await openCard(web)
    await field.evaluate((it: HTMLTextAreaElement) => (it.maxLength = it.value.length + 1))
    await choice(page, 'worked').click()
    await expect(field).toHaveValue(WRONG)
  })
})

test.describe('underlines', () => {
  test('shift with an edit before any new answer, and go with their word', async ({ web }) => {
    const { page, field, probe } = await openField(web)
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

  test('ignore a late answer about an older text', async ({ web }) => {
    const { page, field, probe } = await openField(web)
    await probe.evaluate((it) => (it.answering = false))
    await field.fill(WRONG)
    await expect.poll(() => probe.evaluate((it) => it.asked)).toEqual([WRONG])
    await field.fill(RIGHT)
    await probe.evaluate((it) => it.late[0]?.())
    await nextPaint(page)
    expect(await underlines(page).count()).toBe(0)
  })

  test('follow scrolling, resizing and scaling', async ({ web }) => {
    const { page, field } = await openField(web)
    await field.fill(`${'Some words of quite uneven length fill a line. '.repeat(30)}${WRONG}\n`)
    const scrollTo = (top: number) => field.evaluate((it, top) => it.scrollTo({ top }), top)

    for (const style of [
      '',
      'width: 287.6px; margin: 40px',
      'transform: scale(0.8)',
      'zoom: 1.3',
    ]) {
      await scrollTo(0)
      await field.evaluate((it, style) => it.setAttribute('style', style), style)
      await expect(underlines(page)).toHaveCount(0)
      await scrollTo(1e6)
      expect(await textUnder(underlines(page), field)).toBe('work')
    }
  })

  test('follow a page that is zoomed with CSS', async ({ web }) => {
    const { page, field } = await openField(web)
    await page.evaluate(() => (document.documentElement.style.zoom = '1.5'))
    await typeFixAndUndo(page, field)
  })

  test('hide where the page covers the field', async ({ web }) => {
    const { page, field } = await openField(web)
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

  test('wait for the word at the caret to be finished', async ({ web }) => {
    const { page, field, probe } = await openField(web)
    await field.pressSequentially('He work')
    await outlastCheckDelay(page)
    expect(await probe.evaluate((it) => it.asked.at(-1))).toBe('He work')
    expect(await underlines(page).count()).toBe(0)

    await page.keyboard.press('Space')
    await outlastCheckDelay(page)
    expect(await underlines(page).count()).toBe(1)
  })

  test('leave out what is being composed, and only that', async ({ web }) => {
    const { page, field } = await openField(web)
    const keyboard = await page.context().newCDPSession(page)
    const text = 'work and '
    await field.pressSequentially('I work, ')
    await keyboard.send('Input.imeSetComposition', { text, selectionStart: 9, selectionEnd: 9 })
    await outlastCheckDelay(page)
    expect(await underlines(page).count()).toBe(1)

    await keyboard.send('Input.insertText', { text })
    await expect(underlines(page)).toHaveCount(2)
  })

  test("stand in for the browser's own marks, until they are detached", async ({ web }) => {
    await web.page.goto(`${web.site.url}library.html`)
    const field = web.page.getByRole('textbox')
    await field.evaluate((it) => it.removeAttribute('spellcheck'))
    const probe = await attachScripted(field, web.site, { work: ['works'] })
    await field.fill(WRONG)
    await expect(field).toHaveAttribute('spellcheck', 'false')
    await probe.evaluate((it) => it.detach())
    await expect(field).not.toHaveAttribute('spellcheck')
  })
})

test('in 10,000 words, the paragraph at the caret is checked first', async ({ web }) => {
  const { page, field, probe } = await openField(web)
  const paragraphs = Array.from({ length: 200 }, (_, n) => `${n}: ${'Some words. '.repeat(25)}`)
  paragraphs[120] = WRONG
  await field.evaluate((element: HTMLTextAreaElement, text) => {
    element.value = text
    element.setSelectionRange(text.indexOf('brother'), text.indexOf('brother'))
    element.focus()
  }, paragraphs.join('\n\n'))
  await expect.poll(() => probe.evaluate((it) => it.asked.length)).toBe(200)
  expect(await probe.evaluate((it) => it.asked.splice(0)[0])).toBe(WRONG)

  await page.keyboard.insertText('big ')
  await expect
    .poll(() => probe.evaluate((it) => it.asked))
    .toEqual(['My big brother work in a bank.'])
  await expect(counter(page)).toHaveAccessibleName('Emend: 1 suggestion')
})

for (const [shape, joint] of [
  ['many paragraphs', '\n\n\n'],
  ['one paragraph', ' '],
] as const) {
  test(`typing in a long text of ${shape} keeps the underlines in place`, async ({ web }) => {
    const { page, field, probe } = await openField(web)
    const parts = Array.from(
      { length: 300 },
      (_, n) => `We work ${'here and there '.repeat(n % 4)}now.`,
    )
    await field.evaluate((element: HTMLTextAreaElement, text) => {
      element.style.height = '400px'
      element.value = text
      element.scrollTop = element.scrollHeight / 2
    }, parts.join(joint))
    await field.click({ position: { x: 14, y: 100 } })
    await expect(counter(page)).toHaveAccessibleName('Emend: 300 suggestions')
    await expect(page.locator('.underlines[aria-busy=false]')).toBeAttached()
    await probe.evaluate((it) => (it.answering = false))
    const boxes = async () => {
      await nextPaint(page)
      return underlines(page).evaluateAll((all) => all.map((it) => it.getAttribute('style')))
    }

    const words = 'Enough new words to push the others onto the next line '
    for (const keys of [Array.from(words), Array<string>(40).fill('Backspace')]) {
      for (const key of keys) await page.keyboard.press(key)
      const fromExcerpt = await boxes()
      expect(fromExcerpt.length).toBeGreaterThan(2)
      expect(await page.locator('.mirror').count()).toBe(2)
      await page.evaluate(() => dispatchEvent(new Event('resize')))
      expect(await boxes()).toEqual(fromExcerpt)
      expect(await page.locator('.mirror').count()).toBe(1)
    }
  })
}

test('detaching leaves nothing in the page, and ends the checks', async ({ web }) => {
  const { page, field, probe } = await openCard(web)
  await probe.evaluate((it) => it.detach())
  await field.fill('They work.')
  await outlastCheckDelay(page)
  expect(await page.locator('emend-overlay').count()).toBe(0)
  expect(await probe.evaluate((it) => it.asked)).toEqual([WRONG])
})
