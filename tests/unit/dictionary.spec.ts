import { expect, test } from '@playwright/test'
import fc from 'fast-check'
import * as dictionary from '../../extension/browser/src/dictionary.js'

const parse = (text: string, encoding: BufferEncoding = 'utf8') =>
  dictionary.parseDictionary(Buffer.from(text, encoding))

const SAVED_BY = {
  'a text editor': Buffer.from('café\nO’Neil\n'),
  'a hurried hand': Buffer.from('# mine\n\n  cafe\u0301\u00a0\n\tO’Neil'),
  Notepad: Buffer.from('\ufeffcafé\r\nO’Neil\r\n'),
  Word: Buffer.from('\ufeff#LID 1033\r\ncafé\r\nO’Neil\r\n', 'utf16le'),
  'an old Mac': Buffer.from('\ufeffcafé\rO’Neil\r', 'utf16le').swap16(),
  'a spreadsheet': Buffer.from('"café";;\r\n;;\r\nO’Neil,\t\r\n'),
  Chromium: Buffer.from('café\nO’Neil\nchecksum_v1 = 0123456789abcdef'),
  Aspell: Buffer.from('personal_ws-1.1 en 2 utf-8\ncafé\nO’Neil\n'),
}

for (const [program, bytes] of Object.entries(SAVED_BY)) {
  test(`reads a list from ${program}`, () => {
    expect(dictionary.parseDictionary(bytes)).toEqual(['café', 'O’Neil'])
  })
}

test('names the line that is not a word', () => {
  expect(() => parse('one\n\ntwo, three')).toThrow('Line 3: “two, three” is not a single word.')
  expect(() => parse('["one"]')).toThrow('Line 1')
  expect(() => parse('one\ntwo', 'utf16le')).toThrow('Line 1')
})

test('refuses to guess an encoding', () => {
  expect(() => parse('café\n', 'latin1')).toThrow('Save it as UTF-8')
})

test('refuses more words than it holds', () => {
  const many = Array.from({ length: 10_000 }, (_, n) => `w${n}`)
  expect(dictionary.addWords(many, ['w1'])).toHaveLength(10_000)
  expect(() => dictionary.addWords(many, ['new'])).toThrow('the dictionary holds 10000')
})

test('an export imports as the same words', () => {
  const word = fc.stringMatching(/^[a-zA-Z0-9éß][a-z0-9é'’.&+#_-]{0,12}$/)
  fc.assert(
    fc.property(fc.uniqueArray(word), (words) => {
      expect(parse(dictionary.formatDictionary(words)).sort()).toEqual(words.toSorted())
    }),
    { seed: 1 },
  )
})
