import { run } from '../programs.js'
import type { Part } from '../report.js'

const EXAMPLE = 'run --quiet --locked --release --package emend-cpu --example peak'

export const peak: Part = async () => ({
  title: 'The matrix product',
  blocks: [await run('cargo', EXAMPLE.split(' '))],
})
