import { createHash } from 'node:crypto'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { REPOSITORY } from './paths.js'

const FOLDER = join(REPOSITORY, 'trainer/data/written')

/** Others would run into their neighbours when they are put in a paragraph. */
const WHOLE_SENTENCE = /^[A-Z][^.!?]*[a-z][.!?]$/

/** The corrected side of the written sentences: each once, shuffled the same way in every run. */
export async function readWritten(): Promise<string[]> {
  const names = (await readdir(FOLDER)).filter((name) => name.endsWith('.txt'))
  const files = await Promise.all(names.map((name) => readFile(join(FOLDER, name), 'utf8')))
  const sentences = new Set(files.flatMap((file) => file.split('\n')).map(corrected))
  return [...sentences]
    .filter((text) => WHOLE_SENTENCE.test(text))
    .map((text) => ({ text, rank: createHash('sha256').update(text).digest().readUIntBE(0, 6) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ text }) => text)
}

/** An error is written `{wrong|right}`, and an empty side leaves a space too many. */
function corrected(line: string): string {
  return line
    .replace(/\{[^|]*\|([^}]*)\}/g, '$1')
    .replace(/ (?=[ ,.?!;:])/g, '')
    .trim()
}
