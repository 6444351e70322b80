import { expect, test } from '@playwright/test'
import fc from 'fast-check'
import { passagesOf } from '../../web/fields/src/passages.js'

/** Each passage, with its protected parts in brackets. */
function split(text: string): string[] {
  return passagesOf({ text, protected: [] }).map((passage) =>
    passage.protected.reduceRight(
      (all, { start, end }) => `${all.slice(0, start)}[${all.slice(start, end)}]${all.slice(end)}`,
      passage.text,
    ),
  )
}

test('a blank line ends a passage, and a wrapped line does not', () => {
  expect(split('One\ntwo.\n \n\nThree.\n')).toEqual(['One\ntwo.', 'Three.'])
})

test('a long paragraph is cut between sentences, and not after a title', () => {
  const passages = split('We met Prof. Smith and Dr. Jones yesterday. '.repeat(40))
  expect(passages.length).toBeGreaterThan(3)
  for (const passage of passages) expect(passage).toMatch(/^We .* yesterday\.$/)
})

test('code, quoted lines and mentions are protected', () => {
  expect(split('> He go.\nAsk @sam-b about `he go` at a@b.example.')).toEqual([
    '[> He go.]\nAsk [@sam-b] about [`he go`] at a@b.example.',
  ])
  expect(split('A.\n\n```js\nb\n\nc\n```\n\nD.\n\n~~~\ne\n\nf')).toEqual(['A.', 'D.'])
})

test('passages hold all of the text, in order, and cut no character in two', () => {
  const part = fc.constantFrom(
    'Words. ',
    'a',
    ' ',
    '\n',
    '\r\n',
    '😀'.repeat(1500),
    'b '.repeat(900),
  )
  fc.assert(
    fc.property(fc.string({ unit: part, maxLength: 12 }), (text) => {
      let done = 0
      for (const passage of passagesOf({ text, protected: [] })) {
        expect(passage.start).toBeGreaterThanOrEqual(done)
        expect(text.slice(done, passage.start).trim()).toBe('')
        expect(text.slice(passage.start, passage.end)).toBe(passage.text)
        expect(passage.text.length).toBeLessThanOrEqual(4000)
        expect(passage.text).not.toMatch(/\p{Surrogate}/u)
        done = passage.end
      }
      expect(text.slice(done).trim()).toBe('')
    }),
    { seed: 1, numRuns: 200 },
  )
})
