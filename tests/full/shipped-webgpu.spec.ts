import { checkAll, expectAgreement } from '../support/agreement.js'
import { openLibrary } from '../support/library.js'
import { expect, test } from '../support/test.js'
import { WRONG } from '../support/user.js'

/** The CPU rounds weights and activations, and the difference grows with each of the layers. */
const CONFIDENCE_TOLERANCE = 0.1

/** Plain mistakes, far from the threshold at which rounding could tip a suggestion in or out. */
const SENTENCES = [
  WRONG,
  'She has two cat.',
  'He is a honest man.',
  'They was late again.',
  'The train leaves at noon.',
]

test('WebGPU agrees with the CPU on the shipped weights', async ({ start }) => {
  const { page } = await openLibrary(start, { model: 'shipped', webgpu: true })
  const cpu = await checkAll(page, 'cpu', SENTENCES)
  expect(cpu.filter((answer) => answer.length > 0).length).toBeGreaterThanOrEqual(3)
  expectAgreement(await checkAll(page, 'webgpu', SENTENCES), cpu, CONFIDENCE_TOLERANCE)
})
