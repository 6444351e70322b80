import { type BrowserContext, chromium } from '@playwright/test'
import { findBrowser } from './find-browser.js'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome-for-testing']

export const findChromium = () => findBrowser('EMEND_CHROMIUM', COMMANDS)

interface Launch {
  profile: string
  netLog: string
  /** Offer SwiftShader, which is WebGPU in software, whatever the machine has. */
  webgpu: boolean
  extension: string | undefined
  pixelRatio: number
}

export function launchChromium(launch: Launch): Promise<BrowserContext> {
  const { profile, netLog, webgpu, extension, pixelRatio } = launch
  return chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    viewport: { width: 900, height: 640 },
    deviceScaleFactor: pixelRatio,
    // Real scroll bars take room from the text, which the underlines must allow for.
    ignoreDefaultArgs: ['--hide-scrollbars', '--disable-extensions'],
    args: [
      `--log-net-log=${netLog}`,
      // A stray request is still logged, but goes nowhere.
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--no-proxy-server',
      ...(webgpu ? ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'] : []),
      ...(extension ? [`--load-extension=${extension}`] : ['--disable-extensions']),
    ],
  })
}
