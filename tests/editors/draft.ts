import { ContentState, convertFromHTML, Editor, EditorState } from 'draft-js'
import 'draft-js/dist/Draft.css'
import { createElement, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { show, toHtml } from './editor.js'

await show((holder, html) => {
  const { contentBlocks } = convertFromHTML(html)
  let state = html
    ? EditorState.createWithContent(ContentState.createFromBlockArray(contentBlocks))
    : EditorState.createEmpty()
  function Draft() {
    const [editorState, onChange] = useState(state)
    state = editorState
    return createElement(Editor, { editorState, onChange })
  }
  createRoot(holder).render(createElement(Draft))

  return () =>
    toHtml(
      state
        .getCurrentContent()
        .getBlocksAsArray()
        .map((block) =>
          block
            .getText()
            .split('')
            .map((text, index) => ({ text, isBold: block.getInlineStyleAt(index).has('BOLD') })),
        ),
    )
})
