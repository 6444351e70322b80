import { show } from './editor.js'

await show((holder) => {
  const field = holder.appendChild(document.createElement('textarea'))
  return () => field.value
})
