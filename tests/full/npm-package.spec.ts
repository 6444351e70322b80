// The tarball from `npm pack`, installed into new projects outside the repository.

import { spawn } from 'node:child_process'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { REPOSITORY } from '../support/products.js'
import { firstAddress, run as runIn } from '../support/programs.js'
import { expect, test } from '../support/test.js'
import { RIGHT, typeFixAndUndo, WRONG } from '../support/user.js'

const APP = {
  'package.json': '{ "private": true, "type": "module" }',
  'index.html': `<!doctype html>
    <textarea aria-label="Text" spellcheck="false" disabled></textarea>
    <script type="module" src="./main.ts"></script>`,
  'main.ts': `
    import { createChecker } from 'emend'
    import { attach } from 'emend/fields'

    const field = document.querySelector('textarea')!
    const checker = await createChecker()
    attach(field, checker)
    field.disabled = false

    // @ts-expect-error -- were the types lost on the way, anything would pass
    export const misuse = () => checker.check('', { dialect: 'klingon' })`,
  // It never calls dispose, and must end all the same.
  'correct.js': `
    import { createChecker } from 'emend'

    const [text, modelUrl] = process.argv.slice(2)
    const checker = await createChecker({ modelUrl })
    const [{ start, end, replacements }] = await checker.check(text)
    console.log(text.slice(0, start) + replacements[0] + text.slice(end))`,
}

const VITE = 'node_modules/vite/bin/vite.js'

let app: string

async function run(program: string, args: string[], cwd = app): Promise<string> {
  return (await runIn(program, args, cwd)).trim()
}

test.beforeAll(async () => {
  app = await mkdtemp(join(tmpdir(), 'emend-app-'))
  for (const [name, content] of Object.entries(APP)) await writeFile(join(app, name), content)
  const pack = ['pack', '--silent', '--workspace', 'emend', '--pack-destination', app]
  const tarball = await run('npm', pack, REPOSITORY)
  await run('npm', ['install', '--no-audit', '--no-fund', `./${tarball}`, 'vite@8'])
})

test.afterAll(() => rm(app, { recursive: true, force: true }))

test('Node corrects a sentence, and then ends by itself', async () => {
  expect(await run('node', ['correct.js', WRONG])).toBe(RIGHT)
})

test('Node takes a model from a path, and names the file that it cannot read', async () => {
  expect(await run('node', ['correct.js', WRONG, 'node_modules/emend/dist/model'])).toBe(RIGHT)
  await expect(run('node', ['correct.js', WRONG, 'nowhere'])).rejects.toThrow(
    /Could not read \S+nowhere.manifest\.json/,
  )
})

for (const module of ['preserve', 'nodenext']) {
  test(`the types hold in a strict project with "module": "${module}"`, async () => {
    const tsc = join(REPOSITORY, 'node_modules/typescript/bin/tsc')
    const flags = ['--noEmit', '--strict', '--target', 'es2023', '--module', module]
    const complaints = await run('node', [tsc, ...flags, 'main.ts']).catch(
      (error: unknown) => (error as { stdout: string }).stdout || String(error),
    )
    expect(complaints).toBe('')
  })
}

test('a Vite app with no configuration fixes a sentence, built and in development', async ({
  start,
}) => {
  const { page, site } = await start({
    async alter(folder) {
      await run('node', [VITE, 'build', '--base', './', '--outDir', folder, '--emptyOutDir'])
    },
  })
  await page.goto(`${site.url}index.html`)
  await typeFixAndUndo(page, page.getByRole('textbox'))

  const server = spawn('node', [VITE, '--host', '127.0.0.1'], { cwd: app })
  try {
    await page.goto(await firstAddress(server.stdout))
    await typeFixAndUndo(page, page.getByRole('textbox'))
  } finally {
    server.kill()
  }
})
