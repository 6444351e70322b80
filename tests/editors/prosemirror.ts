import { baseKeymap } from 'prosemirror-commands'
import { history, undo } from 'prosemirror-history'
import { keymap } from 'prosemirror-keymap'
import { DOMParser } from 'prosemirror-model'
import { schema } from 'prosemirror-schema-basic'
import { EditorState } from 'prosemirror-state'
import { EditorView } from 'prosemirror-view'
import 'prosemirror-view/style/prosemirror.css'
import { parseHtml, show, toHtml } from './editor.js'

await show((holder, html) => {
  const doc = DOMParser.fromSchema(schema).parse(parseHtml(html).body)
  const plugins = [history(), keymap({ ...baseKeymap, 'Mod-z': undo })]
  const view = new EditorView(holder, { state: EditorState.create({ doc, plugins }) })
  return () =>
    toHtml(
      view.state.doc.children.map(({ children }) =>
        children.map(({ text = '', marks }) => ({ text, isBold: marks.length > 0 })),
      ),
    )
})
