import { show } from './editor.js'

await show((holder) => {
  const field = holder.appendChild(document.createElement('input'))
  return () => field.value
})
