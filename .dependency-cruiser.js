const TESTS = '\\.spec\\.tsx?$|/testing/';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } }),
    rule('no-unresolved', {}, { couldNotResolve: true }),
    rule('libs-know-no-app', { path: '^libs/' }, { path: '^apps/' }),
    rule('only-the-cli-starts-apps', { path: '^apps/(?!cli/)([^/]+)/' }, { path: '^apps/', pathNot: '^apps/$1/' }),
    rule(
      'libs-by-their-index',
      { path: '^((?:apps|libs)/[^/]+)/' },
      { path: '^libs/', pathNot: ['^$1/', '^libs/[^/]+/src/index\\.ts$'] },
    ),
    rule(
      'contracts-are-only-schemas',
      { path: '^libs/contracts/' },
      { pathNot: '^(libs/contracts|node_modules/zod)/' },
    ),
    rule(
      'the-domain-is-pure',
      { path: '^libs/domain/' },
      { pathNot: ['^(libs/(domain|contracts)|node_modules/(sorted-btree|temporal-polyfill|lru-cache))/', '^zlib$'] },
    ),
    rule(
      'matching-is-pure',
      { path: '^libs/matching/' },
      { pathNot: '^(libs/(matching|domain|contracts)|node_modules/lru-cache)/' },
    ),
    rule('the-audit-is-pure', { path: '^libs/audit/' }, { pathNot: '^libs/(audit|domain|contracts)/' }),
    rule('allocation-stands-alone', { path: '^libs/allocation/' }, { pathNot: '^libs/allocation/' }),
    rule('only-the-log-knows-kafka', { pathNot: '^libs/log/' }, { path: '^node_modules/kafkajs/' }),
    rule('only-one-lib-opens-sqlite', { pathNot: '^libs/sqlite/' }, { path: '^node_modules/sqlite3/' }),
    rule('the-web-app-knows-only-contracts', { path: '^apps/web/' }, { path: '^libs/(?!contracts/)' }),
  ],
  options: {
    exclude: TESTS,
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
