import { readdir, rm, stat, truncate } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { MODEL_FOLDER } from '../support/products.js'
import { expect, test } from '../support/test.js'
import { textUnder, typeFixAndUndo, underlines } from '../support/user.js'

test('type, fix and undo, with the shipped model on the CPU', async ({ start }) => {
  const { page, site } = await start({ model: 'shipped' })
  await page.goto(`${site.url}?backend=cpu`)
  await expect(page.getByRole('status')).toHaveText('Running on the CPU')
  await typeFixAndUndo(page, page.getByRole('textbox'))
})

test('type, fix and undo, with the tiny model on WebGPU', async ({ start }) => {
  const { page, site } = await start({ webgpu: true })
  await page.goto(`${site.url}?backend=webgpu`)
  await typeFixAndUndo(page, page.getByRole('textbox'))
  await expect(page.getByRole('status')).toHaveText('Running on WebGPU')
  expect(site.requests.filter((path) => path.includes('wasm/cpu'))).toEqual([])
})

test('a sentence with no full stop yet gets its underline', async ({ start }) => {
  const { page, site } = await start({ model: 'shipped' })
  await page.goto(site.url)
  await page.getByRole('textbox').pressSequentially('My brother work in a bank')
  await expect(underlines(page)).toHaveCount(1)
  expect(await textUnder(underlines(page).first(), page.getByRole('textbox'))).toBe('work')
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
