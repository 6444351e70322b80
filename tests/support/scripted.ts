import type { Locator } from '@playwright/test'
import type * as fields from 'emend/fields'
import type { Site } from './site.js'

/** For each word or phrase, the replacements to offer wherever it stands. */
export type Script = Record<string, string[]>

/**
 * Attaches the built `emend/fields` with a checker that follows a script, so that no model's habits
 * matter. The probe that it returns records the checks, and can hold their answers back.
 */
export function attachScripted(field: Locator, site: Site, script: Script) {
  return field.evaluateHandle(
    async (element: HTMLElement, { url, script }) => {
      const { attach } = (await import(url)) as typeof fields
      const words = new RegExp(`(?<!\\w)(${Object.keys(script).join('|')})(?!\\w)`, 'g')
      const state = { answering: true, asked: [] as string[], late: [] as (() => void)[] }
      const detach = attach(element, {
        async check(text) {
          state.asked.push(text)
          if (!state.answering) await new Promise<void>((resolve) => state.late.push(resolve))
          return Array.from(text.matchAll(words), ({ 0: original, index: start }) => ({
            start,
            end: start + original.length,
            original,
            replacements: script[original] ?? [],
            category: 'verb-form',
            message: `Change ${original}.`,
            confidence: 1,
          }))
        },
      })
      return Object.assign(state, { detach })
    },
    { url: `${site.url}emend/fields.js`, script },
  )
}
