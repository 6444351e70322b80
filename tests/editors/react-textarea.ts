import { showControlled } from './react.js'

await showControlled('textarea')
