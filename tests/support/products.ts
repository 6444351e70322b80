// The built products, and the models that they can be given.

import { existsSync } from 'node:fs'
import { cp, readFile, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'

export const REPOSITORY = resolve(import.meta.dirname, '../..')

export type Product = 'web' | 'chrome' | 'firefox'
export type Model = 'shipped' | 'tiny'

/** Where each product keeps its model. */
export const MODEL_FOLDER = join('emend', 'model')

/** Copies a product out of dist, so that a test may give it another model or damage it. */
export async function copyProduct(product: Product, model: Model, target: string): Promise<void> {
  const built = join(REPOSITORY, 'dist', product)
  if (!existsSync(built)) throw new Error(`${built} is missing. \`npm run build\` makes it.`)

  const shipped = join(built, MODEL_FOLDER)
  await cp(built, target, { recursive: true, filter: (path) => path !== shipped })
  await cp(model === 'tiny' ? tinyModel() : shipped, join(target, MODEL_FOLDER), {
    recursive: true,
    dereference: true,
  })
}

/** The extension draws in a closed shadow root, which a test's locators cannot enter either. */
export async function openShadowRoot(extension: string): Promise<void> {
  await replaceInFile(join(extension, 'content.js'), 'shadowMode: "closed"', 'shadowMode: "open"')
}

export async function replaceInFile(path: string, old: string, replacement: string): Promise<void> {
  const text = await readFile(path, 'utf8')
  if (!text.includes(old)) throw new Error(`${path} does not contain ${old}`)
  await writeFile(path, text.replace(old, replacement))
}

function tinyModel(): string {
  const folder = process.env.EMEND_TINY_MODEL
  if (folder && existsSync(join(folder, 'manifest.json'))) return folder
  throw new Error(
    `EMEND_TINY_MODEL must be the folder of a tiny model, and is ${folder ?? 'not set'}. ` +
      '`cargo xtask test` trains one.',
  )
}
