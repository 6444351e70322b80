// Tells which fields hold secrets, without ever looking at what is in one.

const SECRET_TOKEN = /^(current-password|new-password|one-time-code|cc-.+)$/

/** Many forms have no `autocomplete`, and "show password" may swap in a new element. */
const SECRET_NAME = new RegExp(
  'pass ?(word|wd|phrase|code)|(card|cc) ?(number|num|no\\b)|credit ?card|one ?time|' +
    '(security|verification|recovery|backup|auth\\w*) ?(code|answer|phrase)|seed ?phrase|' +
    '(private|secret|api) ?key|mnemonic|\\b(pass|pwd?|pin|t?otp|[2m]fa|cv[cv]2?|csc|ssn|iban)\\b',
)

const formerPasswords = new WeakSet<Node>()
const typeChanges = new MutationObserver(noteTypeChanges)

/** From now on, remembers each field in this tree that stops being a password field. */
export function watchPasswordsIn(root: Document | ShadowRoot): void {
  typeChanges.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true })
}

export function isSecret(field: HTMLElement): boolean {
  noteTypeChanges(typeChanges.takeRecords())
  // The property is empty for a list that the browser finds invalid, so read the attribute.
  const tokens = (field.getAttribute('autocomplete') ?? '').toLowerCase().split(/\s+/)
  const mask = getComputedStyle(field).getPropertyValue('-webkit-text-security')
  return (
    isPassword(field) ||
    tokens.some((token) => SECRET_TOKEN.test(token)) ||
    !['', 'none'].includes(mask) ||
    SECRET_NAME.test(namesOf(field)) ||
    (field instanceof HTMLInputElement && Array.from(field.form?.elements ?? []).some(isPassword))
  )
}

function isPassword(field: Element): boolean {
  return formerPasswords.has(field) || field.matches('input[type="password" i]')
}

function noteTypeChanges(records: MutationRecord[]): void {
  for (const { target, oldValue } of records) {
    if (oldValue?.toLowerCase() === 'password') formerPasswords.add(target)
  }
}

/** Everything that the page calls a field, as lower-case words. */
function namesOf(field: HTMLElement): string {
  const attributes = ['id', 'name', 'aria-label', 'placeholder'].map((it) => field.getAttribute(it))
  const labels = Array.from((field as Partial<HTMLInputElement>).labels ?? [], (it) => it.innerText)
  return [...attributes, ...labels]
    .join(' | ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_-]/g, ' ')
    .toLowerCase()
}
