export const textArea = find('text', HTMLTextAreaElement)
export const sampleRow = find('samples', HTMLElement)
export const suggestionPanel = find('suggestions', HTMLElement)
export const forgetButton = find('forget', HTMLButtonElement)

export const editorButton = find('show-editor', HTMLButtonElement)
export const comparisonButton = find('show-comparison', HTMLButtonElement)
export const modelsButton = find('show-models', HTMLButtonElement)
export const copyButton = find('copy', HTMLButtonElement)
export const comparison = find('comparison', HTMLElement)
export const beforeText = find('before', HTMLElement)
export const afterText = find('after', HTMLElement)
export const models = find('models', HTMLElement)
export const taggerText = find('tagged', HTMLElement)
export const translatorText = find('translated', HTMLElement)
export const translatorNote = find('translator-note', HTMLElement)

export const statusLine = find('status', HTMLElement)
export const progressBar = find('progress', HTMLProgressElement)
export const detailLabel = find('detail', HTMLElement)
export const backendSelect = find('backend', HTMLSelectElement)
export const errorBox = find('error', HTMLElement)
export const offlineNote = find('offline', HTMLElement)

function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id)
  if (element instanceof kind) return element
  throw new Error(`index.html has no ${kind.name} with the id "${id}".`)
}
