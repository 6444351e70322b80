// The demo's view of the tagger beside the translator.

import type { Page } from '@playwright/test'
import { truncate } from 'node:fs/promises'
import { join } from 'node:path'
import { expectAccessible } from '../support/axe.js'
import { expect, type Start, test } from '../support/test.js'
import { expectUnderlines, WRONG } from '../support/user.js'

async function openDemo(start: Start, setup: Parameters<Start>[0]) {
  const session = await start(setup)
  await session.page.goto(`${session.site.url}?backend=cpu`)
  return session
}

async function compare(page: Page, text: string): Promise<void> {
  await page.getByRole('button', { name: 'Write' }).click()
  await page.getByRole('textbox').fill(text)
  await page.getByRole('button', { name: 'Two models' }).click()
}

test('the translator loads on demand, and corrects on WebGPU', async ({ start }) => {
  const { page, site } = await openDemo(start, { model: 'shipped', webgpu: true })
  const text = '😀 `<b>`\n\nShe have a car.'
  await page.getByRole('textbox').fill(text)
  await expectUnderlines(page, 1)
  await expect(page.getByText('This page now works offline.')).toBeVisible()
  expect(site.requests.filter((path) => path.includes('translator'))).toEqual([])

  // Leaving in mid-work must not bring this text's result into the next one's view.
  await compare(page, WRONG)
  await compare(page, text)
  for (const half of ['#tagged', '#translated']) {
    const view = page.locator(half)
    await expect(view).toContainText('She havehas a car.')
    const withoutAdditions = await view.evaluate(({ childNodes }) =>
      [...childNodes].map((node) => (node.nodeName === 'INS' ? '' : node.textContent)).join(''),
    )
    expect(withoutAdditions).toBe(text)
  }
  await expectAccessible(page)
})

test('without WebGPU, or with a long text, the view says why', async ({ start }) => {
  const { page, site } = await openDemo(start, {})
  await compare(page, WRONG)
  await expect(page.getByText('It needs WebGPU')).toBeVisible()
  await expect(page.locator('#tagged del')).toHaveText('work')
  expect(site.requests).not.toContain('translator/emend_bg.wasm')

  await compare(page, 'a'.repeat(2001))
  await expect(page.getByText('takes up to 2000 characters')).toBeVisible()
})

test('cut-off weights get an error that names the file', async ({ start }) => {
  const { page } = await openDemo(start, {
    webgpu: true,
    alter: (folder) => truncate(join(folder, 'translator/translator.safetensors'), 100),
  })
  await compare(page, WRONG)
  await expect(page.getByText('translator.safetensors is damaged or cut off')).toBeVisible()
})
