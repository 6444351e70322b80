import { sampleRow, textArea } from './elements.js'
import { showView } from './views.js'

const SAMPLES = {
  Letter:
    'My brother work in a bank. Last year he bought an house near the river, and he has went ' +
    'fishing every weekend since then. There is many things that he wants to show me, so I hope ' +
    'to recieve an invitation soon.',
  Email:
    'Thank you for you reply. I am interested on the position, and I look forward to meet the ' +
    'team on monday.\n\nI have attached two document. Please let me know if their is anything ' +
    'else that you need.',
  Essay:
    'Technology have changed the way we live. Many student now study online, because it is more ' +
    'cheaper than a university. However, not everyone has a access to the internet, and this ' +
    'problem is difficult to solved.',
  Typos:
    'We definately need a seperate room for the the interviews. Its too noisy here, and the ' +
    'canditates cannot here our questions.',
}

export function offerSamples(): void {
  for (const [name, text] of Object.entries(SAMPLES)) {
    const button = sampleRow.appendChild(document.createElement('button'))
    button.textContent = name
    button.addEventListener('click', () => insert(text))
  }
}

/** A sample replaces another sample, but goes after anything that the visitor wrote. */
function insert(sample: string): void {
  const { value } = textArea
  const isDisposable = value.trim() === '' || Object.values(SAMPLES).includes(value)
  showView('editor')
  textArea.focus()
  textArea.setSelectionRange(isDisposable ? 0 : value.length, value.length)
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else keeps undo working
  document.execCommand('insertText', false, isDisposable ? sample : `\n\n${sample}`)
}
