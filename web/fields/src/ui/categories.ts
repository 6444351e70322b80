import type { Category } from 'emend'

/** Made from the name, so that a category added later reads well too. */
export function titleOf(category: Category): string {
  if (category === 'other') return 'Grammar'
  return category.charAt(0).toUpperCase() + category.slice(1).replaceAll('-', ' ')
}

/** Each family has a colour, and a shape of line for those who cannot tell the colours apart. */
export function familyOf(category: Category): 'spelling' | 'mechanics' | 'grammar' {
  if (category === 'spelling') return 'spelling'
  return category === 'punctuation' || category === 'capitalization' ? 'mechanics' : 'grammar'
}

export function countOf(count: number): string {
  return count === 1 ? '1 suggestion' : `${count === 0 ? 'No' : count} suggestions`
}
