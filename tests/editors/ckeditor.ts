import { Bold } from '@ckeditor/ckeditor5-basic-styles'
import { ClassicEditor } from '@ckeditor/ckeditor5-editor-classic'
import { Essentials } from '@ckeditor/ckeditor5-essentials'
import { Paragraph } from '@ckeditor/ckeditor5-paragraph'
import '@ckeditor/ckeditor5-ui/dist/index.css'
import { show } from './editor.js'

await show(async (holder, html) => {
  const editor = await ClassicEditor.create({
    attachTo: holder,
    licenseKey: 'GPL',
    plugins: [Essentials, Paragraph, Bold],
    root: { initialData: html },
  })
  return () => editor.getData({ trim: 'none' }).replace('<p>&nbsp;</p>', '<p></p>')
})
