import type { Frame, Locator, Page } from '@playwright/test'
import { build } from 'esbuild'
import { join } from 'node:path'
import type {} from '../editors/editor.js'
import { REPOSITORY } from './products.js'

export const PLAIN_EDITORS = ['textarea', 'input', 'react-textarea', 'react-input']
export const RICH_EDITORS = [
  'contenteditable',
  'prosemirror',
  'lexical',
  'quill',
  'slate',
  'draft',
  'ckeditor',
  'tinymce',
]

/** Quill joins changes that are less than a second apart into one step of undo; others, sooner. */
export const UNDO_GROUPING = 1100

/** Writes the scripts that editor.html loads, into a folder that is to be served. */
export async function bundleEditors(served: string): Promise<void> {
  await build({
    entryPoints: [...PLAIN_EDITORS, ...RICH_EDITORS].map((name) =>
      join(REPOSITORY, 'tests/editors', `${name}.ts`),
    ),
    outdir: join(served, 'editors'),
    bundle: true,
    format: 'esm',
    conditions: ['production'],
    define: { 'process.env.NODE_ENV': '"production"', global: 'globalThis' },
  })
}

export function editorUrl(siteUrl: string, name: string, html = ''): string {
  return `${siteUrl}editor.html?${new URLSearchParams({ name, html })}`
}

/** What an editor's model should read as, when it holds one line of plain text. */
export function modelOf(name: string, text: string): string {
  return RICH_EDITORS.includes(name) ? `<p>${text}</p>` : text
}

export interface OpenEditor {
  /** The frame that holds the field. */
  frame: Frame
  field: Locator
  model: () => Promise<string>
}

export async function openEditor(page: Page, url: string): Promise<OpenEditor> {
  await page.goto(url)
  await page.waitForFunction(() => typeof readEditor === 'function')
  const frame = page.mainFrame().childFrames()[0] ?? page.mainFrame()
  return {
    frame,
    field: frame.locator('textarea, input, [contenteditable=true]'),
    model: () => page.evaluate(() => readEditor()),
  }
}
