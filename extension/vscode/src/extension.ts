// Starts the language server, and adds what the protocol has no words for.

import { existsSync } from 'node:fs'
import { pathToFileURL } from 'node:url'
import { commands, type ExtensionContext, RelativePattern, Uri, window, workspace } from 'vscode'
import { LanguageClient, State, TransportKind } from 'vscode-languageclient/node'
import { type DocumentStatus, Status } from './status.js'

const LANGUAGES = ['git-commit', 'html', 'latex', 'markdown', 'plaintext', 'tex', 'typst']
const DICTIONARY = 'dictionary.toml'
const EMPTY_DICTIONARY = 'version = 1\nwords = []\n'

let client: LanguageClient | undefined

export async function activate(context: ExtensionContext): Promise<void> {
  const storage = Uri.file(context.globalStorageUri.fsPath)
  const dictionary = Uri.joinPath(storage, DICTIONARY)
  await workspace.fs.createDirectory(storage)
  const watcher = workspace.createFileSystemWatcher(new RelativePattern(storage, DICTIONARY))

  client = new LanguageClient(
    'emend',
    'Emend',
    {
      module: context.asAbsolutePath('dist/server.cjs'),
      args: [pathToFileURL(dictionary.fsPath).href],
      transport: TransportKind.ipc,
    },
    {
      // Other schemes hold what nobody is writing, such as old versions and output.
      documentSelector: [
        ...LANGUAGES.flatMap((language) =>
          ['file', 'untitled'].map((scheme) => ({ language, scheme })),
        ),
        { language: 'scminput' },
      ],
      initializationOptions: readSettings,
      synchronize: { fileEvents: watcher },
    },
  )
  const status = new Status()
  reportStatus(client, status)

  context.subscriptions.push(
    watcher,
    status,
    commands.registerCommand('emend.fixAll', fixAll),
    commands.registerCommand('emend.openDictionary', () => openDictionary(dictionary)),
    workspace.onDidChangeConfiguration(async (change) => {
      if (!change.affectsConfiguration('emend')) return
      await client?.sendNotification('workspace/didChangeConfiguration', {
        settings: readSettings(),
      })
    }),
  )
  await client.start()
}

export async function deactivate(): Promise<void> {
  await client?.stop()
}

function readSettings(): unknown {
  return workspace.getConfiguration().get('emend')
}

function reportStatus(from: LanguageClient, to: Status): void {
  from.registerFeature({
    fillClientCapabilities(capabilities) {
      capabilities.experimental = { emendStatus: true }
    },
    getState: () => ({ kind: 'static' }),
    initialize: () => undefined,
    clear: () => undefined,
  })
  from.onNotification('emend/status', (status: DocumentStatus) => to.update(status))
  from.onDidChangeState(({ newState }) => {
    const isUp = newState === State.Running || newState === State.Starting
    to.setFailure(isUp ? undefined : 'Emend has stopped. Its output channel says why.')
  })
}

async function fixAll(): Promise<void> {
  const action = { kind: 'source.fixAll.emend', apply: 'first' }
  await commands.executeCommand('editor.action.codeAction', action)
}

async function openDictionary(dictionary: Uri): Promise<void> {
  if (!existsSync(dictionary.fsPath)) {
    await workspace.fs.writeFile(dictionary, Buffer.from(EMPTY_DICTIONARY))
  }
  await window.showTextDocument(dictionary)
}
