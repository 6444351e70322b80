import { type ChangeEvent, createElement, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { show } from './editor.js'

/** A field whose text is React's state, so that React reverts any change it has not heard of. */
export function showControlled(tag: 'textarea' | 'input'): Promise<void> {
  return show((holder) => {
    let state = ''
    function Controlled() {
      const [value, setValue] = useState('')
      state = value
      const onChange = (event: ChangeEvent<HTMLInputElement>) => setValue(event.target.value)
      return createElement(tag, { value, onChange })
    }
    createRoot(holder).render(createElement(Controlled))
    return () => state
  })
}
