import type * as engine from 'emend'
import type * as fields from 'emend/fields'
import type { Session, Setup, Start } from './test.js'

declare global {
  /** The built npm package, on the page that `openLibrary` opens. */
  const emend: typeof engine & typeof fields
}

/** Opens a page that has one text area, and the package loaded but not yet used. */
export async function openLibrary(start: Start, setup?: Setup): Promise<Session> {
  const session = await start(setup)
  await session.page.goto(`${session.site.url}library.html`)
  return session
}
