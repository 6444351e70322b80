// `npm run screenshot` takes the README's picture, from dist/web with the shipped model.

import { join } from 'node:path'
import { REPOSITORY } from '../support/products.js'
import { expect, test } from '../support/test.js'
import { card, clickOn, underlines } from '../support/user.js'

test('docs/demo.png', async ({ start }) => {
  const { page, site } = await start({ model: 'shipped', pixelRatio: 2 })
  await page.setViewportSize({ width: 1180, height: 860 })
  await page.goto(site.url)
  await page.getByRole('button', { name: 'Letter' }).click()
  await expect.poll(() => underlines(page).count()).toBeGreaterThanOrEqual(3)

  // The last one, so that its card hides none of the others.
  await clickOn(underlines(page).last())
  await expect(card(page)).toBeVisible()
  await page.screenshot({ path: join(REPOSITORY, 'docs/demo.png') })
})
