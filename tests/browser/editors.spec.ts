// Real editors, each of which has its own idea of selection, input and undo.

import * as editors from '../support/editors.js'
import { attachScripted, type Script } from '../support/scripted.js'
import { expect, type Session, test } from '../support/test.js'
import { choice, clickOn, counter, expectClean, textUnder, underlines } from '../support/user.js'
import { expectUnderlines, RIGHT, WRONG } from '../support/user.js'

for (const name of [...editors.PLAIN_EDITORS, ...editors.RICH_EDITORS]) {
  test(`${name}: type, fix and undo with the extension`, async ({ extension: { page, site } }) => {
    const { frame, field, model } = await editors.openEditor(
      page,
      editors.editorUrl(site.url, name),
    )
    await field.click()
    await page.keyboard.type(WRONG, { delay: 10 })
    await expectUnderlines(frame, 1)
    expect(await textUnder(underlines(frame), field)).toBe('work')
    await page.waitForTimeout(editors.UNDO_GROUPING)

    await clickOn(underlines(frame))
    await choice(frame, 'works').click()
    await expect.poll(model).toBe(editors.modelOf(name, RIGHT))
    await expectClean(frame)

    await page.keyboard.press('ControlOrMeta+z')
    await expect.poll(model).toBe(editors.modelOf(name, WRONG))
    await expect(underlines(frame)).toHaveCount(1)
  })
}

async function openScripted({ page, site }: Session, name: string, html: string, script: Script) {
  const editor = await editors.openEditor(page, editors.editorUrl(site.url, name, html))
  const probe = await attachScripted(editor.field, site, script)
  await editor.field.click({ position: { x: 200, y: 10 } })
  return { ...editor, probe }
}

for (const name of editors.RICH_EDITORS) {
  test(`${name}: Accept all keeps the formatting and the caret`, async ({ web }) => {
    const { frame, model } = await openScripted(
      web,
      name,
      '<p>😀 He <strong>work</strong> and <strong>go</strong> to to bed.</p>' +
        '<p>She is <strong>pilot</strong>, and <strong>is is</strong> very <strong>more</strong> tall.</p>' +
        '<p><strong>The</strong> Rome <strong>rains</strong> always. Yes</p>',
      {
        work: ['works'],
        go: ['went'],
        'to to': ['to'],
        pilot: ['a pilot'],
        'is is': ['is'],
        'more tall': ['tall'],
        'The Rome': ['Rome'],
        'rains always': ['pours'],
      },
    )
    const { keyboard } = web.page
    await expect(underlines(frame)).toHaveCount(8)
    await keyboard.press('ControlOrMeta+End')
    await counter(frame).click()
    await choice(frame, 'Accept all').click()
    await expect(frame.getByText('Made 8 corrections.')).toBeAttached()
    await keyboard.type('!')
    await expect
      .poll(model)
      .toBe(
        '<p>😀 He <strong>works</strong> and <strong>went</strong> to bed.</p>' +
          '<p>She is a <strong>pilot</strong>, and <strong>is</strong> very tall.</p>' +
          '<p>Rome <strong>pours</strong>. Yes!</p>',
      )
  })

  test(`${name}: the caret stays in an empty last paragraph`, async ({ web }) => {
    const { frame, model } = await openScripted(web, name, '<p>He go.</p>', { go: ['goes'] })
    const { keyboard } = web.page
    await expect(underlines(frame)).toHaveCount(1)
    await keyboard.press('ControlOrMeta+End')
    await web.page.waitForTimeout(editors.UNDO_GROUPING)
    await keyboard.press('Enter')
    await expect.poll(model).toBe('<p>He go.</p><p></p>')
    for (const key of ['Alt+Enter', 'Enter']) await keyboard.press(key)
    await expect(frame.getByText('Corrected.')).toBeAttached()
    await keyboard.type('Next')
    await expect.poll(model).toBe('<p>He goes.</p><p>Next</p>')
  })
}

test('code, quoted replies and mentions are left alone', async ({ web }) => {
  const { frame, field, probe } = await openScripted(
    web,
    'contenteditable',
    `<p>Run <code>go</code> with <span contenteditable="false">go</span>,
       <a class="userMention">go</a> and <span style="font-family: monospace">go</span>.</p>
     <pre>go build</pre><blockquote>He go.</blockquote><div class="gmail_quote">She go.</div>
     <p hidden>It go.</p><p>Then   we
       go<br>home.</p>`,
    { go: ['went'] },
  )
  await expect(counter(frame)).toHaveAccessibleName('Emend: 1 suggestion')
  expect(await textUnder(underlines(frame), field)).toBe('go')
  expect((await probe.evaluate((it) => it.asked)).sort()).toEqual([
    'Run go with go, go and go.',
    'Then we go\nhome.',
  ])
})

test('a fix is dropped if the editor changes the text while it is being selected', async ({
  web,
}) => {
  const { frame, field, model } = await openScripted(web, 'contenteditable', '<p>He go home.</p>', {
    go: ['went'],
  })
  await clickOn(underlines(frame))
  await field.evaluate((element) => {
    document.addEventListener('selectionchange', () => {
      const text = element.querySelector('p')?.firstChild as Text
      if (String(getSelection()) === 'go') text.replaceData(0, 2, 'We')
    })
  })
  await choice(frame, 'went').click()
  await expect(frame.getByText('Emend could not make this correction.')).toBeVisible()
  expect(await model()).toBe('<p>We go home.</p>')
})
