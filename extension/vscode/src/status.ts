// The status item: what Emend makes of the document in front.

import { Disposable, type StatusBarItem, StatusBarAlignment, window, workspace } from 'vscode'

/** The parameters of the server's `emend/status`. */
export interface DocumentStatus {
  uri: string
  state: 'checking' | 'done' | 'skipped'
  suggestions: number
  reason: string | null
}

export class Status extends Disposable {
  readonly #item: StatusBarItem
  readonly #documents = new Map<string, DocumentStatus>()
  #failure: string | undefined

  constructor() {
    const item = window.createStatusBarItem('status', StatusBarAlignment.Right)
    const listeners = [
      window.onDidChangeActiveTextEditor(() => this.#draw()),
      workspace.onDidCloseTextDocument(({ uri }) => this.#documents.delete(uri.toString())),
    ]
    super(() => void Disposable.from(item, ...listeners).dispose())
    item.name = 'Emend'
    item.command = 'workbench.actions.view.problems'
    this.#item = item
  }

  update(status: DocumentStatus): void {
    this.#documents.set(status.uri, status)
    this.#draw()
  }

  /** With no reason, the server runs again. */
  setFailure(reason: string | undefined): void {
    this.#failure = reason
    this.#draw()
  }

  #draw(): void {
    const status = this.#documents.get(window.activeTextEditor?.document.uri.toString() ?? '')
    if (this.#failure) this.#show('$(error) Emend', this.#failure)
    else if (status) this.#show(...describe(status))
    else this.#item.hide()
  }

  #show(text: string, tooltip: string): void {
    Object.assign(this.#item, { text, tooltip }).show()
  }
}

/** The item's text and its tooltip. */
function describe({ state, suggestions, reason }: DocumentStatus): [string, string] {
  if (reason) return ['$(warning) Emend', `Not checked: ${reason}`]
  if (state === 'skipped') return ['$(circle-slash) Emend', 'This file is not checked.']
  if (state === 'checking') return [`$(loading~spin) Emend: ${suggestions}`, 'Checking…']
  if (suggestions === 0) return ['$(check) Emend', 'No suggestions']
  return [`$(edit) Emend: ${suggestions}`, 'Show the suggestions']
}
