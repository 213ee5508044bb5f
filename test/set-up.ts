import { afterAll, vi } from 'vitest';
import { endFile } from './system/each-file.js';

afterAll(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  await endFile();
});
