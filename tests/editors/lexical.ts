import { createEmptyHistoryState, registerHistory } from '@lexical/history'
import { $generateNodesFromDOM } from '@lexical/html'
import { registerRichText } from '@lexical/rich-text'
import { $getRoot, $isElementNode, createEditor, type ElementNode } from 'lexical'
import { parseHtml, show, toHtml } from './editor.js'

await show((holder, html) => {
  const field = holder.appendChild(document.createElement('div'))
  field.contentEditable = 'true'
  const editor = createEditor()
  editor.setRootElement(field)
  registerRichText(editor)
  registerHistory(editor, createEmptyHistoryState(), 300)
  editor.update(() => {
    $getRoot().append(...$generateNodesFromDOM(editor, parseHtml(html || '<p></p>')))
  })
  const runsOf = (paragraph: ElementNode) =>
    paragraph
      .getAllTextNodes()
      .map((node) => ({ text: node.getTextContent(), isBold: node.hasFormat('bold') }))
  return () =>
    editor.read(() => toHtml($getRoot().getChildren().filter($isElementNode).map(runsOf)))
})
