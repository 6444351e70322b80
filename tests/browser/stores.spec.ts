// What the extension stores ask of a package.

import { expect, test } from '@playwright/test'
import { spawnSync } from 'node:child_process'
import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { REPOSITORY } from '../support/products.js'

const PERMISSIONS = { chrome: ['offscreen', 'storage'], firefox: ['storage'] }

for (const [browser, permissions] of Object.entries(PERMISSIONS)) {
  test(`dist/${browser} is small, asks for little, and has its icons and statement`, async () => {
    const folder = join(REPOSITORY, 'dist', browser)
    const names = await readdir(folder, { recursive: true })
    const sizes = await Promise.all(
      names.map(async (name) => (await stat(join(folder, name))).size),
    )
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(75e6)
    expect(names).toEqual(expect.arrayContaining([join('icons', '128.png'), 'privacy.html']))

    const manifest: unknown = JSON.parse(await readFile(join(folder, 'manifest.json'), 'utf8'))
    expect(manifest).toMatchObject({ permissions })
    for (const key of ['host_permissions', 'web_accessible_resources', 'externally_connectable']) {
      expect(manifest).not.toHaveProperty(key)
    }
  })
}

test('web-ext lint finds no errors', () => {
  const webExt = join(REPOSITORY, 'node_modules/web-ext/bin/web-ext.js')
  const { stdout, status } = spawnSync(
    process.execPath,
    [webExt, 'lint', '--source-dir', 'dist/firefox', '--output', 'json', '--no-config-discovery'],
    { cwd: REPOSITORY, encoding: 'utf8', env: { ...process.env, NO_UPDATE_NOTIFIER: '1' } },
  )
  expect(JSON.parse(stdout)).toMatchObject({ errors: [] })
  expect(status).toBe(0)
})
