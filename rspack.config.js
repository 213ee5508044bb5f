import { rspack } from '@rspack/core';

export default function configure(config) {
  // Nest's default, ES2021, turns every private field into a WeakMap.
  config.module.rules[0].use[0].options.jsc.target = 'es2023';
  if (config.entry.endsWith('cli/src/main.ts')) {
    config.entry = {
      main: config.entry,
      'aggregator-thread': './apps/cli/src/services/aggregator-thread.ts',
      'daily-backup-process': './apps/cli/src/backup/daily-backup-process.ts',
      'allocation-thread': './apps/site/src/allocations/allocation-thread.ts',
    };
    config.output.filename = 'apps/cli/[name].js';
    config.output.chunkFilename = 'apps/cli/[id].js';
  }
  config.plugins.push(new rspack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, entryOnly: true }));
  return config;
}
