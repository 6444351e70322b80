// Runs in every frame, and only listens until a text field gets the focus.

import { WHICH_SITE } from '../protocol.js'
import { watchFocus } from './discovery.js'
import { Follower } from './follower.js'
import { ownSite } from './site.js'

const follower = new Follower()
watchFocus((element) => follower.follow(element))

if (window === window.top) {
  chrome.runtime.onMessage.addListener((message, _sender, reply) => {
    if (message === WHICH_SITE) reply(ownSite())
  })
}
