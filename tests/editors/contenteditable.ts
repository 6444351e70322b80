import { parseHtml, show } from './editor.js'

await show((holder, html) => {
  const field = holder.appendChild(document.createElement('div'))
  field.contentEditable = 'true'
  field.append(...parseHtml(html || '<p><br></p>').body.childNodes)
  return () => field.getHTML().replaceAll('<br></p>', '</p>')
})
