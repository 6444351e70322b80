import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { createEditor } from 'slate'
import { withHistory } from 'slate-history'
import { Editable, type RenderLeafProps, Slate, withReact } from 'slate-react'
import { parseHtml, type Run, show, toHtml } from './editor.js'

await show((holder, html) => {
  const initialValue = Array.from(parseHtml(html || '<p></p>').body.children, (paragraph) => ({
    children: [{ text: '', isBold: false }].concat(
      Array.from(paragraph.childNodes, ({ textContent, nodeName }) => ({
        text: textContent ?? '',
        isBold: nodeName === 'STRONG',
      })),
    ),
  }))
  const editor = withReact(withHistory(createEditor()))
  const renderLeaf = ({ attributes, children, leaf }: RenderLeafProps) =>
    createElement((leaf as Run).isBold ? 'strong' : 'span', attributes, children as string)
  const children = createElement(Editable, { renderLeaf })
  createRoot(holder).render(createElement(Slate, { editor, initialValue, children }))
  return () => toHtml((editor.children as typeof initialValue).map((block) => block.children))
})
