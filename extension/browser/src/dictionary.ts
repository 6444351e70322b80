// The personal dictionary as a file: one word a line.

const LONGEST_WORD = 64
const MOST_WORDS = 10_000
const WORD = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}'’.&+#_-]*$/u

/** Comments, and what Chromium and Aspell put around the words in their own dictionaries. */
const NOT_A_WORD = /^(#|checksum_v1 = |personal_ws-)/

/** Reads a word list as Emend, a browser, Word or a spreadsheet saves it. Throws on anything else. */
export function parseDictionary(bytes: Uint8Array): string[] {
  return decode(bytes)
    .split(/\r\n?|\n/)
    .flatMap((line, index) => {
      // A spreadsheet may quote the word, and leave empty cells after it.
      const word = line
        .replace(/[\s,;]+$/, '')
        .trim()
        .replace(/^"\s*(.*?)\s*"$/, '$1')
      if (word === '' || NOT_A_WORD.test(word)) return []
      try {
        return [parseWord(word)]
      } catch (cause) {
        const reason = (cause as Error).message
        throw new Error(`Line ${index + 1}: ${reason} Put one word on each line.`, { cause })
      }
    })
}

export function parseWord(typed: string): string {
  const word = typed.trim().normalize()
  if (word.length <= LONGEST_WORD && WORD.test(word)) return word
  const shown = word.length > 40 ? `${word.slice(0, 40)}…` : word
  throw new Error(`“${shown}” is not a single word.`)
}

export function addWords(known: readonly string[], added: readonly string[]): string[] {
  const words = [...new Set([...known, ...added])]
  if (words.length <= MOST_WORDS) return words
  throw new Error(`That makes ${words.length} words, and the dictionary holds ${MOST_WORDS}.`)
}

export function formatDictionary(words: readonly string[]): string {
  return sortWords(words)
    .map((word) => `${word}\n`)
    .join('')
}

export function sortWords(words: readonly string[]): string[] {
  return words.toSorted(new Intl.Collator('en').compare)
}

function decode(bytes: Uint8Array): string {
  // Word and Notepad write UTF-16, and say so in the first two bytes.
  const mark = bytes.subarray(0, 2).join()
  const encoding = mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : 'utf-8'
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch (cause) {
    throw new Error('The file is not text in UTF-8. Save it as UTF-8 and try again.', { cause })
  }
}
