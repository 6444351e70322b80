// The real editors that the tests type into, each behind the same small interface.

/** Fills `holder` with an editor that starts with this HTML. Gives the way to read its document. */
export type Mount = (holder: HTMLElement, html: string) => Read | Promise<Read>

/** Reads the editor's own model, not what it drew. Rich ones give HTML. */
export type Read = () => string

export interface Run {
  text: string
  isBold: boolean
}

export function toHtml(paragraphs: Run[][]): string {
  const markUp = ({ text, isBold }: Run) => (isBold ? `<strong>${text}</strong>` : text)
  return paragraphs
    .map((runs) => `<p>${runs.map(markUp).join('')}</p>`)
    .join('')
    .replaceAll('</strong><strong>', '')
}

export function parseHtml(html: string): Document {
  return new DOMParser().parseFromString(html, 'text/html')
}

/** Starts an editor with the HTML in the page's address, and makes it readable by the test. */
export async function show(mount: Mount): Promise<void> {
  const holder = document.body.appendChild(document.createElement('main'))
  const html = new URLSearchParams(location.search).get('html') ?? ''
  Object.assign(globalThis, { readEditor: await mount(holder, html) })
}

declare global {
  const readEditor: Read
}
