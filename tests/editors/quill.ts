import Quill from 'quill'
import 'quill/dist/quill.core.css'
import { type Run, show, toHtml } from './editor.js'

await show((holder, html) => {
  const quill = new Quill(holder)
  quill.setContents(quill.clipboard.convert({ html }))
  quill.history.clear()
  return () => {
    const paragraphs: Run[][] = []
    quill.getContents().eachLine(({ ops }) => {
      paragraphs.push(ops.map((op) => ({ text: op.insert as string, isBold: !!op.attributes })))
    })
    return toHtml(paragraphs)
  }
})
