import { defineConfig } from 'i18next-cli';

export default defineConfig({
  locales: ['en'],
  extract: {
    input: 'apps/web/src/**/*.{ts,tsx}',
    output: 'apps/web/src/locales/{{language}}/{{namespace}}.json',
    keySeparator: false,
    nsSeparator: false,
  },
});
