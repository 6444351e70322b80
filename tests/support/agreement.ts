import { expect, type Page } from '@playwright/test'
import type { Backend, Suggestion } from 'emend'

/** Checks each sentence on one back end, in a page from `openLibrary`. */
export async function checkAll(
  page: Page,
  backend: Backend,
  sentences: string[],
): Promise<Suggestion[][]> {
  const { used, answers } = await page.evaluate(
    async ({ backend, sentences }) => {
      const checker = await emend.createChecker({ backend })
      const answers = await Promise.all(sentences.map((sentence) => checker.check(sentence)))
      checker.dispose()
      return { used: checker.backend, answers }
    },
    { backend, sentences },
  )
  expect(used).toBe(backend)
  return answers
}

/** The same spans and replacements, and no two confidences further apart than `tolerance`. */
export function expectAgreement(gpu: Suggestion[][], cpu: Suggestion[][], tolerance: number): void {
  const edits = (answers: Suggestion[][]) =>
    answers.map((answer) => answer.map((suggestion) => ({ ...suggestion, confidence: undefined })))
  expect(edits(gpu)).toEqual(edits(cpu))

  const expected = cpu.flat()
  for (const [index, { original, confidence }] of gpu.flat().entries()) {
    const difference = Math.abs(confidence - (expected[index]?.confidence ?? NaN))
    expect(difference, `the confidence for "${original}"`).toBeLessThanOrEqual(tolerance)
  }
}

export function applyAll(text: string, suggestions: Suggestion[]): string {
  return suggestions.reduceRight(
    (fixed, { start, end, original, replacements }) =>
      fixed.slice(0, start) + (replacements[0] ?? original) + fixed.slice(end),
    text,
  )
}
