export const textArea = find('text', HTMLTextAreaElement)
export const exampleButton = find('example', HTMLButtonElement)
export const statusLine = find('status', HTMLElement)
export const progressBar = find('progress', HTMLProgressElement)
export const sizeLabel = find('size', HTMLElement)
export const errorBox = find('error', HTMLElement)

function find<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id)
  if (element instanceof kind) return element
  throw new Error(`index.html has no ${kind.name} with the id "${id}".`)
}
