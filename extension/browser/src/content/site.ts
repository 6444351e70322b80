import { askBackground } from '../protocol.js'

/** By the origin, which a blank frame takes from the page that made it. */
export function ownSite(): string {
  if (location.protocol === 'file:') return 'local files'
  return URL.parse(self.origin)?.hostname ?? location.hostname
}

/** A frame obeys the switch of the site in the address bar, and its own site's too. */
export async function sitesOfFrame(): Promise<string[]> {
  const top = window === window.top ? undefined : await askBackground({ type: 'top-site' })
  return top === undefined ? [ownSite()] : [ownSite(), top]
}
