import { addWords, formatDictionary, parseDictionary, parseWord, sortWords } from '../dictionary.js'
import { failure } from '../protocol.js'
import { loadSettings, updateSettings, watchSettings } from '../storage.js'
import { find, showRemovable } from './controls.js'

/** Brings the options page's dictionary section to life. */
export function bindDictionary(): void {
  const word = find('word', HTMLInputElement)
  const file = find('file', HTMLInputElement)
  const exportButton = find('export', HTMLButtonElement)

  find('add-word', HTMLFormElement).addEventListener('submit', (event) => {
    event.preventDefault()
    void add(() => [parseWord(word.value)]).then((isAdded) => isAdded && (word.value = ''))
  })
  find('import', HTMLElement).addEventListener('click', () => file.click())
  file.addEventListener('change', () => {
    const chosen = file.files?.[0]
    if (chosen) void add(async () => parseDictionary(new Uint8Array(await chosen.arrayBuffer())))
    // Choosing the same file again, once it is put right, must count as a change.
    file.value = ''
  })
  exportButton.addEventListener('click', () => void download())

  void watchSettings(({ words }) => {
    exportButton.disabled = words.length === 0
    showRemovable(find('words', HTMLElement), 'words', sortWords(words))
  })
}

/** Adds all the words or none, says how it went, and resolves to whether it went well. */
async function add(read: () => string[] | Promise<string[]>): Promise<boolean> {
  const report = find('dictionary-report', HTMLElement)
  try {
    const added = await read()
    let count = 0
    await updateSettings((settings) => {
      const words = addWords(settings.words, added)
      count = words.length - settings.words.length
      return { words }
    })
    report.textContent = count === 1 ? 'Added 1 word.' : `Added ${count || 'no new'} words.`
    report.className = ''
    return true
  } catch (error) {
    report.textContent = `Nothing was added. ${failure(error).error}`
    report.className = 'problem'
    return false
  }
}

async function download(): Promise<void> {
  const { words } = await loadSettings()
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([formatDictionary(words)], { type: 'text/plain' }))
  link.download = 'emend-dictionary.txt'
  link.click()
}
