// The binary from `cargo install --git`, outside the repository: alone, and behind Neovim.

import { expect, test } from '@playwright/test'
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { REPOSITORY } from '../support/products.js'
import { editor, run } from '../support/programs.js'
import { RIGHT, WRONG } from '../support/user.js'

let home: string

test.beforeAll(async () => {
  home = await mkdtemp(join(tmpdir(), 'emend-home-'))
  // A repository of its own, so that the test sees changes that are not committed yet.
  const origin = join(home, 'origin.git')
  await run('git', ['init', '--quiet', '--bare', origin], home)
  const git = ['--git-dir', origin, '--work-tree', '.', '-c', 'user.name=test', '-c', 'user.email=']
  await run('git', [...git, 'add', '--all'], REPOSITORY)
  await run('git', [...git, 'commit', '--quiet', '--no-gpg-sign', '-m', 'Snapshot'], REPOSITORY)

  // A debug build can use the dependencies that the other tests have compiled.
  const install = ['install', '--quiet', '--locked', '--debug', '--root', home]
  await run('cargo', [...install, '--git', pathToFileURL(origin).href, 'emend-cli'], home)
})

test.afterAll(() => rm(home, { recursive: true, force: true }))

test('it corrects a sentence', async () => {
  await writeFile(join(home, 'a.txt'), WRONG)
  expect(await run(join(home, 'bin', 'emend'), ['fix', 'a.txt'], home)).toBe(RIGHT)
})

test('it checks a book of 2 MB to its last sentence', async () => {
  // Most sentences come from the cache, or a slow machine would need half an hour.
  const chapter = await readFile(join(REPOSITORY, 'crates/engine/tests/engine/correct.txt'), 'utf8')
  const book = chapter.repeat(Math.ceil(2e6 / chapter.length))
  await writeFile(join(home, 'book.txt'), `${book}\n\n${WRONG}`)

  await run(join(home, 'bin', 'emend'), ['fix', '--write', 'book.txt'], home)
  const lines = (await readFile(join(home, 'book.txt'), 'utf8')).split('\n')
  expect(lines).toHaveLength(book.split('\n').length + 2)
  expect(lines.at(-1)).toBe(RIGHT)
})

test('Neovim, set up as the manual says, fixes an error after an emoji in a CRLF file', async () => {
  const manual = await readFile(join(REPOSITORY, 'docs/editors.md'), 'utf8')
  await writeFile(join(home, 'init.lua'), /```lua\n([^`]+)/.exec(manual)?.[1] ?? '')
  const notes = (sentence: string) => `# Notes\r\n\r\n😀 ${sentence}\r\n`
  await writeFile(join(home, 'notes.md'), notes(WRONG))

  const script = join(import.meta.dirname, 'neovim.lua')
  const args = ['--headless', '-u', 'init.lua', '-l', script, 'notes.md']
  const shown = await run(await editor('nvim'), args, home, {
    PATH: [join(home, 'bin'), process.env.PATH].join(delimiter),
    XDG_CONFIG_HOME: home,
    XDG_STATE_HOME: home,
  })
  expect(shown).toBe('agreement: work')
  expect(await readFile(join(home, 'notes.md'), 'utf8')).toBe(notes(RIGHT))
})
