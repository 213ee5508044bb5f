import { rspack } from '@rspack/core';
import { rspackLicences } from './scripts/licences.js';

export default function configure(config) {
  // Nest's default, ES2021, turns every private field into a WeakMap.
  config.module.rules[0].use[0].options.jsc.target = 'es2023';
  // A thread then loads only what it uses of these, and not Kafka's client, TypeORM and every schema.
  config.module.rules.push({ test: /libs[\\/](calendar|contracts|domain|log)[\\/]src/, sideEffects: false });
  // And a command that needs one thing of these does not load a whole site, or SQLite.
  config.module.rules.push({ test: /(site|backup|sqlite)[\\/]src[\\/]index\.ts$/, sideEffects: false });
  if (config.entry.endsWith('cli/src/main.ts')) {
    config.entry = {
      main: config.entry,
      'aggregator-thread': './apps/cli/src/services/aggregator-thread.ts',
      'daily-backup-process': './apps/cli/src/backup/daily-backup-process.ts',
      'load-producer-process': './apps/cli/src/load/producer-process.ts',
      'allocation-thread': './apps/site/src/allocations/allocation-thread.ts',
      'outline-thread': './apps/cli/src/verify/outline-thread.ts',
      'workbook-process': './libs/sheets/src/reading/workbook-process.ts',
    };
    config.output.filename = 'apps/cli/[name].js';
    config.output.chunkFilename = 'apps/cli/[id].js';
    // Node starts far sooner from one file than from thousands, so only native modules and Swagger's assets stay in
    // node_modules. The bundle is run from here, and needs neither Nest's package.json nor its advice to install that.
    config.plugins = config.plugins.filter(({ constructor }) => constructor.name !== 'BundleDependenciesPlugin');
    // TypeORM would bring in any driver that is installed, and this one is the benchmark's.
    config.resolve.alias = { pg: false };
    config.plugins.push(rspackLicences('apps/cli/licences.txt'));
    config.node = { __dirname: 'node-module', __filename: 'node-module' };
  }
  config.plugins.push(new rspack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, entryOnly: true }));
  return config;
}
