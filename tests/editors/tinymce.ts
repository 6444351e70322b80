import tinymce from 'tinymce'
import 'tinymce/icons/default'
import 'tinymce/models/dom'
import 'tinymce/skins/ui/oxide/skin.css'
import 'tinymce/themes/silver'
import { show } from './editor.js'

await show(async (holder, html) => {
  const target = holder.appendChild(document.createElement('textarea'))
  target.value = html
  const [editor] = await tinymce.init({
    target,
    license_key: 'gpl',
    skin: false,
    content_css: false,
  })
  return () => editor?.getContent().replace('<p>&nbsp;</p>', '<p></p>').replaceAll('\n', '') ?? ''
})
