import { defineConfig } from '@playwright/test'

const MINUTE = 60_000

// The limits only end a test that hangs. They leave room for a busy machine with a software GPU.
export default defineConfig({
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 5 * MINUTE,
  expect: { timeout: 2 * MINUTE },
  projects: [
    { name: 'unit', testDir: 'tests/unit' },
    { name: 'browser', testDir: 'tests/browser' },
    { name: 'full', testDir: 'tests/full', timeout: 30 * MINUTE },
    { name: 'screenshot', testDir: 'tests/screenshot' },
    { name: 'bench', testDir: 'tests/bench' },
  ],
})
