// Results, as Markdown.

import type { Samples } from './samples.js'
import type { Sizes } from './sizes.js'

export type Part = (sizes: Sizes) => Promise<Section>

export interface Section {
  title: string
  /** Paragraphs and tables. */
  blocks: string[]
  targets?: Target[]
}

export interface Target {
  what: string
  wanted: string
  measured: string
  isMet: boolean
}

type Format = (value: number) => string

export const count: Format = (value) => Math.round(value).toLocaleString('en')
const figure: Format = (value) => (value < 100 ? value.toFixed(1) : count(value))
export const milliseconds: Format = (value) => `${figure(value)} ms`
export const megabytes: Format = (bytes) => `${figure(bytes / 1e6)} MB`
export const times: Format = (ratio) => `${ratio.toFixed(2)}×`

/** The median, and in brackets the 95th percentile. */
export const spread = ({ median, p95 }: Samples) => `${milliseconds(median)} (${figure(p95)})`

export const wordsASecond = (words: number, { median }: Samples) => count((words / median) * 1000)

export function table(heads: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`
  return [line(heads), `${'|---'.repeat(heads.length)}|`, ...rows.map(line)].join('\n')
}

export function atLeast(what: string, value: number, limit: number, format: Format): Target {
  return {
    what,
    wanted: `At least ${format(limit)}`,
    measured: format(value),
    isMet: value >= limit,
  }
}

export function atMost(what: string, value: number, limit: number, format: Format): Target {
  return {
    what,
    wanted: `At most ${format(limit)}`,
    measured: format(value),
    isMet: value <= limit,
  }
}

export function targetTable(targets: Target[]): string {
  return table(
    ['', 'Target', 'Measured', 'Met'],
    targets.map(({ what, wanted, measured, isMet }) => [
      what,
      wanted,
      measured,
      isMet ? 'Yes' : '**No**',
    ]),
  )
}
