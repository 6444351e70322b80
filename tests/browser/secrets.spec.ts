import type { Locator } from '@playwright/test'
import { storeSettings, watchChecks } from '../support/extension.js'
import { expect, type Session, test } from '../support/test.js'
import { outlastCheckDelay, underlines, WRONG } from '../support/user.js'

const SECRET = 'correct horse battery staple'

async function openSecrets({ page, site }: Session) {
  await page.goto(`${site.url}secrets.html`)
  const checks = await watchChecks(page)

  /** Ends in an ordinary field, whose check shows that any earlier ones would have been seen. */
  async function expectNothingSent(): Promise<void> {
    await page.getByRole('textbox', { name: 'Comment' }).fill(WRONG)
    await expect(underlines(page)).toHaveCount(1)
    await expect.poll(async () => (await checks()).map(({ text }) => text)).toEqual([WRONG])
  }
  return { page, expectNothingSent }
}

async function enterSecret(fields: Locator, count: number): Promise<void> {
  await expect(fields).toHaveCount(count)
  for (const field of await fields.all()) {
    await field.fill(SECRET)
    await outlastCheckDelay(field.page())
    expect(await field.page().locator('emend-overlay').count()).toBe(0)
  }
}

test('secrets are not read, even when shown and on a site that is forced', async ({
  extension,
}) => {
  await storeSettings(extension.page, { forcedSites: ['127.0.0.1'] })
  const { page, expectNothingSent } = await openSecrets(extension)
  await page.getByRole('button', { name: 'Show' }).click()
  await page.locator('.revealed').evaluateAll((fields: HTMLInputElement[]) => {
    for (const field of fields) field.type = 'text'
  })
  await enterSecret(page.locator('#secret').locator('input, textarea'), 10)
  await enterSecret(page.getByRole('textbox', { name: 'Who' }), 1)
  await expectNothingSent()
})

test('a field that turns secret after it got the focus is let go', async ({ extension }) => {
  const { page, expectNothingSent } = await openSecrets(extension)
  const field = page.getByRole('textbox', { name: 'Subject' })
  await field.fill('Hi')
  await expect(page.locator('emend-overlay')).toBeAttached()
  await field.evaluate((it) => it.setAttribute('autocomplete', 'new-password'))
  await enterSecret(field, 1)
  await expectNothingSent()
})

test('code editors, searches and opted-out fields are left alone', async ({ extension }) => {
  const { page, expectNothingSent } = await openSecrets(extension)
  await enterSecret(page.locator('#not-prose').locator('input, textarea, [contenteditable]'), 5)
  await expectNothingSent()
})
