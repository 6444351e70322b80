import { readdir, rm, stat, truncate } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { expectAccessible } from '../support/axe.js'
import { MODEL_FOLDER } from '../support/products.js'
import { expect, test } from '../support/test.js'
import { RIGHT, textUnder, typeFixAndUndo, underlines, WRONG } from '../support/user.js'
import { card, clickOn, expectUnderlines } from '../support/user.js'

test('type, fix and undo, with the shipped model on the CPU', async ({ web: { page, site } }) => {
  await page.goto(`${site.url}?backend=cpu`)
  await expect(page.getByRole('status')).toHaveText('Running on the CPU')
  await typeFixAndUndo(page, page.getByRole('textbox'))
})

test('type, fix and undo, with the tiny model on WebGPU', async ({ start }) => {
  const { page, site } = await start({ webgpu: true })
  await page.goto(`${site.url}?backend=webgpu`)
  await typeFixAndUndo(page, page.getByRole('textbox'))
  await expect(page.getByRole('status')).toHaveText('Running on WebGPU')

  await page.getByRole('combobox', { name: 'Back end' }).selectOption('CPU')
  await expect(page.getByRole('status')).toHaveText('Running on the CPU')
  await expect(page.getByText(/^Last check: 6 words in \d+ ms$/)).toBeVisible()
  await expect(underlines(page)).toHaveCount(1)
})

test('a sentence with no full stop yet gets its underline', async ({ web: { page, site } }) => {
  await page.goto(site.url)
  await page.getByRole('textbox').pressSequentially('My brother work in a bank')
  await expectUnderlines(page, 1)
  expect(await textUnder(underlines(page).first(), page.getByRole('textbox'))).toBe('work')
})

test('the list, the comparison and Copy, on a phone', async ({ web: { page, site } }) => {
  await page.setViewportSize({ width: 360, height: 740 })
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.goto(site.url)
  const markup = '\n\n`<img src=a><b>`'
  const field = page.getByRole('textbox')
  const list = page.getByRole('region', { name: 'Suggestions' })
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  await field.fill(WRONG + markup)
  await expect(list.getByRole('listitem')).toHaveCount(1)

  await button('Before and after').click()
  await expect(page.locator('#before del')).toHaveText('work')
  await expect(page.locator('#after')).toHaveText(RIGHT + markup)
  await button('Copy after').click()
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(RIGHT + markup)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360)

  await button('Ignore').click()
  await expect(list).toContainText('Nothing to correct.')
  await button('Show dismissed suggestions again').click()
  await button('Accept all').click()
  await expect(field).toHaveValue(RIGHT + markup)
})

test("a sample replaces a sample, but not the visitor's text", async ({ web: { page, site } }) => {
  await page.goto(site.url)
  const field = page.getByRole('textbox')
  for (const name of ['Email', 'Letter']) await page.getByRole('button', { name }).click()
  await expect(field).toHaveValue(/^My brother[^\n]+$/)
  await field.fill('Mine.')
  await page.getByRole('button', { name: 'Letter' }).click()
  await expect(field).toHaveValue(/^Mine\.\n\nMy brother/)
})

test('axe finds nothing serious in the page or its card', async ({ web: { page, site } }) => {
  await page.goto(site.url)
  await page.getByRole('button', { name: 'Letter' }).click()
  await clickOn(underlines(page).first())
  await expect(card(page)).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Before and after' }).click()
  await expectAccessible(page)
})

test('after one visit it works with its server stopped', async ({ start }) => {
  const { page, site } = await start({ model: 'shipped' })
  await page.goto(site.url)
  await expect(page.getByText('This page now works offline.')).toBeVisible()
  site.close()
  const devTools = await page.context().newCDPSession(page)
  await devTools.send('Network.clearBrowserCache')
  await page.reload()
  await typeFixAndUndo(page, page.getByRole('textbox'))
})

test('a progress bar shows until the model is ready', async ({ start }) => {
  const { page, site } = await start()
  let release: () => void = () => undefined
  const released = new Promise<void>((resolve) => (release = resolve))
  await page
    .context()
    .route(/model\/(?!manifest)/, (route) => released.then(() => route.continue()))

  await page.goto(site.url)
  await expect(page.getByText(/^0\.0 of [\d.]+ MB$/)).toBeVisible()
  await expect(page.getByRole('progressbar')).toBeVisible()
  release()
  await expect(page.getByRole('status')).toHaveText(/^Running on/)
  await expect(page.getByRole('progressbar')).toBeHidden()
})

test('a cut-off model gets an error that names the file', async ({ start }) => {
  let damaged = ''
  const { page, site } = await start({
    async alter(folder) {
      damaged = await largestFile(join(folder, MODEL_FOLDER))
      await truncate(damaged, 100)
    },
  })
  await page.goto(site.url)
  await expect(page.getByRole('alert')).toContainText(basename(damaged))
  await expect(page.getByRole('status')).toHaveText('Not checking')
})

test('a missing model gets an error that says so', async ({ start }) => {
  const { page, site } = await start({
    alter: (folder) => rm(join(folder, MODEL_FOLDER), { recursive: true }),
  })
  await page.goto(site.url)
  await expect(page.getByRole('alert')).toContainText('model/manifest.json: HTTP 404')
})

async function largestFile(folder: string): Promise<string> {
  const paths = (await readdir(folder)).map((name) => join(folder, name))
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })))
  return files.reduce((a, b) => (b.stats.size > a.stats.size ? b : a)).path
}
