// Every browser test fails on a request to another origin. These show that the watch is awake, by
// planting such requests in a copy of the product: each test fails unless it sees all of them.

import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import { replaceInFile } from '../support/products.js'
import { serve, type Site } from '../support/site.js'
import { expect, test } from '../support/test.js'
import { underlines, WRONG } from '../support/user.js'

const SCRIPTS = {
  web: ['emend/worker.js', 'main.js', 'service-worker.js'],
  chrome: ['background.js', 'content.js', 'emend/worker.js', 'offscreen.js'],
}
const POLICY_FILE = { web: 'index.html', chrome: 'manifest.json' }
const PAGE = { web: 'index.html', chrome: 'comments.html' }

let otherOrigin: Site
test.beforeEach(async () => (otherOrigin = await serve()))
test.afterEach(() => otherOrigin.close())

for (const product of ['web', 'chrome'] as const) {
  test(`a request from any script of dist/${product} is noticed`, async ({ start }) => {
    const { page, site } = await start({
      product,
      foreignRequests: SCRIPTS[product].map((script) => otherOrigin.url + script),
      async alter(folder) {
        await allowConnections(join(folder, POLICY_FILE[product]))
        for (const script of SCRIPTS[product]) {
          const request = `fetch('${otherOrigin.url}${script}', { mode: 'no-cors' }).catch(() => {})`
          await appendFile(join(folder, script), `\n;${request}\n`)
        }
      },
    })
    await page.goto(site.url + PAGE[product])
    await page.getByRole('textbox').first().fill(WRONG)
    await expect(underlines(page)).toHaveCount(1)
    await expect.poll(() => new Set(otherOrigin.requests)).toEqual(new Set(SCRIPTS[product]))
  })
}

/** The product's own policy would stop most of these before they became requests. */
async function allowConnections(path: string): Promise<void> {
  await replaceInFile(path, "default-src 'self';", "default-src 'self'; connect-src *;")
}
