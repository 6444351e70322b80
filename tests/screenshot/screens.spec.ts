// `npm run screenshot` also leaves each screen in test-results, in light and in dark, to look at.

import type { Page } from '@playwright/test'
import { openOwnPage, openPopup } from '../support/extension.js'
import { expect, test } from '../support/test.js'
import { card, clickOn, counter, underlines, WRONG } from '../support/user.js'

async function capture(page: Page, name: string, fullPage = false): Promise<void> {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme })
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`), fullPage })
  }
}

test('demo', async ({ web: { page, site } }) => {
  await page.goto(site.url)
  await page.getByRole('button', { name: 'Letter' }).click()
  await expect.poll(() => underlines(page).count()).toBeGreaterThanOrEqual(3)
  await capture(page, 'demo', true)
  await page.setViewportSize({ width: 390, height: 760 })
  await capture(page, 'phone', true)
})

test('extension', async ({ extension: { page, site } }) => {
  await page.setViewportSize({ width: 720, height: 560 })
  await page.goto(`${site.url}comments.html`)
  await page.getByRole('textbox', { name: 'Comment' }).fill(`${WRONG} I hope to recieve a answer.`)
  await expect(underlines(page)).toHaveCount(3)
  await clickOn(underlines(page).nth(1))
  await expect(card(page)).toBeVisible()
  await capture(page, 'card')
  await page.keyboard.press('Escape')
  await counter(page).click()
  await capture(page, 'list')

  const popup = await openPopup(page)
  await popup.setViewportSize({ width: 380, height: 400 })
  await capture(popup, 'popup')
  for (const name of ['options', 'welcome', 'privacy']) {
    const own = await openOwnPage(page, name)
    await own.setViewportSize({ width: 720, height: 560 })
    await capture(own, name, true)
  }
})
