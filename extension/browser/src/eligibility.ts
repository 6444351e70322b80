const SECRET_TOKEN = /^(current-password|new-password|one-time-code|cc-.+)$/

/** Whether the extension may check this field. */
export function isEligible(field: HTMLTextAreaElement): boolean {
  return field.spellcheck && !field.readOnly && !field.disabled && !isSecret(field)
}

function isSecret(field: HTMLTextAreaElement): boolean {
  // The property is empty for a list that the browser finds invalid, so read the attribute.
  const tokens = (field.getAttribute('autocomplete') ?? '').toLowerCase().split(/\s+/)
  const mask = getComputedStyle(field).getPropertyValue('-webkit-text-security')
  return tokens.some((token) => SECRET_TOKEN.test(token)) || !['', 'none'].includes(mask)
}
