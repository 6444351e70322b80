import css from './style.css'

/** Strings among the children become text nodes, whatever they look like. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag)
  if (className) element.className = className
  element.append(...children)
  return element
}

export function createButton(className: string, label: string, act: () => void): HTMLButtonElement {
  const button = create('button', className, label)
  button.type = 'button'
  // The caret stays in the field while the mouse is used.
  button.addEventListener('mousedown', (event) => event.preventDefault())
  button.addEventListener('click', (event) => {
    // Only the user may change what they wrote, or what is remembered about it.
    if (event.isTrusted) act()
  })
  return button
}

/** Gives an element a shadow root with our styles, and returns the box to fill. */
export function createStage(host: HTMLElement, mode: ShadowRootMode): HTMLElement {
  const root = host.attachShadow({ mode })
  try {
    // Unlike a <style> element, a constructed sheet is allowed under any content security policy.
    const sheet = new CSSStyleSheet()
    sheet.replaceSync(css)
    root.adoptedStyleSheets = [sheet]
  } catch {
    // Firefox may refuse one from a content script, whose elements it exempts from the policy.
    root.append(create('style', '', css))
  }
  const stage = root.appendChild(create('div', 'stage'))
  stage.lang = 'en'
  return stage
}
