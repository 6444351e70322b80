// The packaged extension, in code-server, driven in Chromium.

import { type BrowserContext, expect, type Page, test } from '@playwright/test'
import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { launchChromium } from '../support/chromium.js'
import { REPOSITORY } from '../support/products.js'
import { editor, firstAddress, run } from '../support/programs.js'
import { RIGHT, WRONG } from '../support/user.js'

const MISSPELT = 'We stayed at home becuase it was raining.'
const SETTINGS = {
  'chat.disableAIFeatures': true,
  'files.autoSave': 'afterDelay',
  'workbench.startupEditor': 'none',
}

let home: string
let server: ChildProcess | undefined
let browser: BrowserContext | undefined
let page: Page

const inProject = (name: string) => join(home, 'project', name)
const read = (name: string) => () => readFile(inProject(name), 'utf8')
const status = () => page.locator('[id="emend.emend-vscode.status"]')

test.describe.configure({ mode: 'serial' })

test.beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'emend-vscode-'))
  await mkdir(inProject('.vscode'), { recursive: true })
  await mkdir(join(home, 'code-server/User'), { recursive: true })
  await writeFile(join(home, 'code-server/User/settings.json'), JSON.stringify(SETTINGS))
  await writeFile(inProject('notes.md'), `# Notes\r\n\r\n😀 ${WRONG}\r\n`)
  await writeFile(inProject('paper.tex'), `${MISSPELT} % ${WRONG}\n\n\\emph{${WRONG}}\n`)
  await writeFile(inProject('word.txt'), MISSPELT)

  const codeServer = await editor('code-server')
  const password = randomUUID()
  const env = {
    // It takes the first Node that it finds, and needs the one that was installed with it.
    PATH: [dirname(codeServer), process.env.PATH].join(delimiter),
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    // With no gallery, it asks no other host about extensions.
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
  }
  await run('npm', ['run', 'package', '--workspace', 'emend-vscode'], REPOSITORY)
  await run(codeServer, ['--install-extension', 'dist/emend.vsix'], REPOSITORY, env)

  const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-workspace-trust']
  const started = spawn(codeServer, [...quiet, '--bind-addr', '127.0.0.1:0', inProject('')], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  server = started
  const address = await firstAddress(started.stdout)

  browser = await launchChromium({
    profile: join(home, 'chromium'),
    netLog: join(home, 'net-log.json'),
    webgpu: false,
    extension: undefined,
    pixelRatio: 1,
  })
  page = await browser.newPage()
  await page.goto(address)
  await page.locator('input[type=password]').fill(password)
  await page.keyboard.press('Enter')
})

test.afterAll(async () => {
  await browser?.close()
  if (server?.kill()) await once(server, 'exit')
  await rm(home, { recursive: true, force: true, maxRetries: 10 })
})

async function open(name: string, suggestions: number): Promise<void> {
  await page.getByRole('treeitem', { name }).dblclick()
  await expect(page.getByRole('tab', { name, selected: true })).toBeVisible()
  await expect(status()).toHaveText(`Emend: ${suggestions}`)
}

/** Goes to the next underline, and picks from its menu. */
async function quickFix(title: string): Promise<void> {
  await page.keyboard.press('F8')
  await page.keyboard.press('Escape')
  await page.keyboard.press('ControlOrMeta+.')
  const option = page.locator('.action-widget').getByText(title)
  await option.waitFor()
  // A sheet covers the menu until the mouse has moved.
  await option.hover({ force: true })
  await option.click()
}

test('it underlines an error after an emoji in a CRLF file, and applies the fix', async () => {
  await open('notes.md', 1)
  await expect(page.locator('.squiggly-info')).toHaveCount(1)
  await quickFix('Change to “works”')
  await expect.poll(read('notes.md')).toBe(`# Notes\r\n\r\n😀 ${RIGHT}\r\n`)
  await expect(status().locator('.codicon-check')).toBeVisible()
})

test('a setting applies at once, and the command applies what is left', async () => {
  await open('paper.tex', 2)
  await writeFile(inProject('.vscode/settings.json'), '{ "emend.disable": ["spelling"] }')
  await expect(status()).toHaveText('Emend: 1')
  await page.keyboard.press('F1')
  await page.keyboard.type('Emend: Apply All')
  await page.getByRole('option', { name: 'Emend: Apply All Suggestions' }).click()
  await expect.poll(read('paper.tex')).toBe(`${MISSPELT} % ${WRONG}\n\n\\emph{${RIGHT}}\n`)
  await rm(inProject('.vscode/settings.json'))
})

test('a word is added to the emend.toml of the project', async () => {
  await writeFile(inProject('emend.toml'), '# Ours\n')
  await open('word.txt', 1)
  await quickFix('Add “becuase” to emend.toml')
  await expect(status().locator('.codicon-check')).toBeVisible()
  expect(await read('emend.toml')()).toBe('# Ours\nwords = [\n    "becuase",\n]\n')
})
