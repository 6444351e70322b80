// Chromium's home for the engine.

import { serveChecks } from './service.js'

serveChecks({ onIdle: () => close() })
