// The manifest for each browser. They differ only in where the engine lives.

import engine from '../../web/engine/package.json' with { type: 'json' }

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]))

const common = {
  manifest_version: 3,
  name: 'Emend',
  version: engine.version,
  description:
    'Checks English grammar as you type, on your own device. What you write never leaves it.',
  icons,
  action: { default_title: 'Emend', default_popup: 'popup.html', default_icon: icons },
  options_ui: { page: 'options.html', open_in_tab: true },
  content_scripts: [
    {
      matches: ['<all_urls>'],
      js: ['content.js'],
      // Early enough to see every password field before anything can reveal it.
      run_at: 'document_start',
      all_frames: true,
      match_about_blank: true,
      match_origin_as_fallback: true,
    },
  ],
  content_security_policy: {
    extension_pages: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
  },
}

export const MANIFESTS = {
  chrome: {
    ...common,
    minimum_chrome_version: '128',
    permissions: ['offscreen', 'storage'],
    background: { service_worker: 'background.js', type: 'module' },
  },
  firefox: {
    ...common,
    permissions: ['storage'],
    background: { scripts: ['background.js'], type: 'module' },
    browser_specific_settings: {
      gecko: {
        id: '{e568f355-a595-4e95-9e10-8a89479047e3}',
        strict_min_version: '142.0',
        data_collection_permissions: { required: ['none'] },
      },
    },
  },
}
