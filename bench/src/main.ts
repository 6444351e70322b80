// `cargo xtask bench` builds everything and starts this. The report goes to standard output.

import { parseArgs } from 'node:util'
import { describeMachine } from './machine.js'
import { browser } from './parts/browser.js'
import { documents } from './parts/documents.js'
import { editing } from './parts/editing.js'
import { memory } from './parts/memory.js'
import { native } from './parts/native.js'
import { peak } from './parts/peak.js'
import { start } from './parts/start.js'
import { webgpu } from './parts/webgpu.js'
import { type Part, type Target, targetTable } from './report.js'
import { FULL, QUICK } from './sizes.js'

const PARTS: Record<string, Part> = {
  peak,
  native,
  documents,
  browser,
  editing,
  start,
  webgpu,
  memory,
}

const { values, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: 'boolean' } },
})

function print(title: string, ...blocks: string[]): void {
  console.log(`${[`### ${title}`, ...blocks].join('\n\n')}\n`)
}

if (values.quick) console.log('A quick run: these figures show only that the benchmark works.\n')
print('Machine', await describeMachine())

const targets: Target[] = []
for (const name of names) {
  // A run is long, so one failure does not hide the others.
  try {
    const part = PARTS[name]
    if (!part) throw new Error('There is no such part.')
    const section = await part(values.quick ? QUICK : FULL)
    print(section.title, ...section.blocks)
    targets.push(...(section.targets ?? []))
  } catch (error) {
    console.error(`The part "${name}" failed:`, error)
    process.exitCode = 1
  }
}
if (targets.length > 0) print('Targets', targetTable(targets))
