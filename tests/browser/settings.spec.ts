// The extension's popup and options, and the choices on the card that last.

import type { Page } from '@playwright/test'
import { rm } from 'node:fs/promises'
import { text } from 'node:stream/consumers'
import { expectAccessible } from '../support/axe.js'
import { openOwnPage, openPopup, stored, watchChecks } from '../support/extension.js'
import type { Site } from '../support/site.js'
import { expect, test } from '../support/test.js'
import { choice, clickOn, expectClean, outlastCheckDelay } from '../support/user.js'
import { underlines, WRONG } from '../support/user.js'

const MISSPELT = 'I hope to recieve a letter.'

async function write(page: Page, site: Site, text: string): Promise<void> {
  await page.bringToFront()
  await page.goto(`${site.url}comments.html`)
  await page.getByRole('textbox', { name: 'Comment' }).fill(text)
}

async function dismiss(page: Page, button: string): Promise<void> {
  await clickOn(underlines(page))
  await choice(page, button).click()
  await expectClean(page)
}

test('Ignore lasts, stores no text, and can be reset', async ({ extension: { page, site } }) => {
  await write(page, site, WRONG)
  await dismiss(page, 'Ignore')
  await expect.poll(() => stored(page)).toMatch(/"ignored":\["[0-9a-f]{8}"\]/)
  expect(await stored(page)).not.toMatch(/brother|work|bank/)
  await write(page, site, WRONG)
  await expectClean(page)

  const options = await openOwnPage(page, 'options')
  await expect(options.getByText('1 suggestion is ignored')).toBeVisible()
  await options.getByRole('button', { name: 'Reset' }).click()
  await page.bringToFront()
  await expect(underlines(page)).toHaveCount(1)
})

test('a kind that is turned off can be turned on again', async ({ extension: { page, site } }) => {
  await write(page, site, MISSPELT)
  await dismiss(page, 'Turn off this kind')
  await expect(page.getByRole('textbox', { name: 'Comment' })).not.toHaveAttribute('spellcheck')

  const spelling = (await openOwnPage(page, 'options')).getByRole('checkbox', { name: 'Spelling' })
  await expect(spelling).not.toBeChecked()
  await spelling.click()
  await page.bringToFront()
  await expect(underlines(page)).toHaveCount(1)
})

test('the dictionary outlasts a restart of the browser', async ({ start }) => {
  const { page: first, site, restart } = await start({ product: 'chrome', model: 'shipped' })
  await write(first, site, MISSPELT)
  await dismiss(first, 'Add to dictionary')
  await expect.poll(() => stored(first)).toContain('"words":["recieve"]')

  const page = await restart()
  await write(page, site, MISSPELT)
  await expectClean(page)
  const options = await openOwnPage(page, 'options')
  await options.getByRole('button', { name: 'Remove recieve' }).click()
  await page.bringToFront()
  await expect(underlines(page)).toHaveCount(1)
})

test('a dictionary is imported whole or not at all, and exported', async ({ extension }) => {
  await write(extension.page, extension.site, '')
  const page = await openOwnPage(extension.page, 'options')
  async function importFile(content: string): Promise<void> {
    const choosing = page.waitForEvent('filechooser')
    await page.getByRole('button', { name: 'Import' }).click()
    const file = { name: 'words.txt', mimeType: 'text/plain', buffer: Buffer.from(content) }
    await (await choosing).setFiles(file)
  }

  await importFile('fine\n<b>not fine</b>')
  await expect(page.getByRole('status')).toContainText('Line 2: “<b>not fine</b>” is not a single')
  await importFile('\ufeffzorp\r\nEmend\r\nzorp\r\n')
  await expect(page.getByRole('status')).toHaveText('Added 2 words.')
  await page.getByRole('textbox', { name: 'New word' }).fill(' café ')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('list', { name: 'Words' }).getByRole('listitem')).toHaveCount(3)
  await expectAccessible(page)

  const downloading = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Export' }).click()
  expect(await text(await (await downloading).createReadStream())).toBe('café\nEmend\nzorp\n')
})

for (const name of ['Check on 127.0.0.1', 'Pause on all sites']) {
  test(`the switch "${name}" acts at once, and lasts`, async ({ extension: { page, site } }) => {
    await write(page, site, WRONG)
    await expect(underlines(page)).toHaveCount(1)
    const control = (await openPopup(page)).getByRole('switch', { name })
    await control.click()
    await expect(page.locator('emend-overlay')).toHaveCount(0)

    const checks = await watchChecks(page)
    await write(page, site, WRONG)
    await outlastCheckDelay(page)
    const frame = page.frameLocator('iframe')
    await frame.getByRole('textbox').fill(WRONG)
    await outlastCheckDelay(page)
    expect(await checks()).toEqual([])

    await control.click()
    await expect(underlines(frame)).toHaveCount(1)
  })
}

test('the popup overrules spellcheck="false", and sets how to check', async ({ extension }) => {
  const { page, site } = extension
  await page.goto(`${site.url}secrets.html`)
  const checks = await watchChecks(page)
  const popup = await openPopup(page)
  await popup.getByLabel('Dialect').selectOption('British')
  await popup.getByLabel('Sensitivity').selectOption('High')
  await popup.getByRole('switch', { name: 'Check more fields here' }).click()
  await expectAccessible(popup)

  await page.getByRole('textbox', { name: 'Opted out' }).fill(WRONG)
  await expect
    .poll(async () => (await checks()).at(-1))
    .toMatchObject({ text: WRONG, options: { dialect: 'gb', sensitivity: 'high' } })
})

test('a back end is saved only if it works on this device', async ({ start }) => {
  const withoutWebGpu = (folder: string) => rm(`${folder}/emend/wasm/webgpu`, { recursive: true })
  const { page, site } = await start({ product: 'chrome', alter: withoutWebGpu })
  await write(page, site, '')
  const options = await openOwnPage(page, 'options')
  const backend = options.getByRole('combobox', { name: 'Back end' })
  await backend.selectOption('WebGPU')
  await expect(options.getByText(/WebGPU is not available|Could not load the webgpu/)).toBeVisible()
  await expect(backend).toHaveValue('auto')
  await backend.selectOption('CPU')
  await expect.poll(() => stored(page)).toContain('"backend":"cpu"')
})

test('the first-run page has a field to try', async ({ extension }) => {
  await write(extension.page, extension.site, '')
  const page = await openOwnPage(extension.page, 'welcome')
  await expect.poll(() => underlines(page).count()).toBeGreaterThan(1)
  await expect(page.getByRole('button', { name: /^Emend: \d/ })).toBeVisible()
  await clickOn(underlines(page).first())
  await choice(page, 'works').click()
  await expect(page.getByRole('textbox')).toHaveValue(/^My brother works in a bank\./)
  await expectAccessible(page)
})
