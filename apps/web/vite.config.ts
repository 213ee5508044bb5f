import { createRequire } from 'node:module';
import { constants } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { compression, defineAlgorithm } from 'vite-plugin-compression2';
import { VitePWA } from 'vite-plugin-pwa';
import { viteLicences } from '../../scripts/licences.js';
import { pwa } from './pwa.config.js';

/** The best quality takes many times as long, for a few per cent. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

export default defineConfig({
  plugins: [
    react(),
    VitePWA(pwa),
    viteLicences('licences.txt', [createRequire(import.meta.url).resolve('workbox-core')]),
    compression({ include: /\.(js|css)$/, algorithms: ['gzip', defineAlgorithm('brotliCompress', BROTLI)] }),
  ],
  resolve: { tsconfigPaths: true },
  // The site puts a fresh nonce in its place.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    outDir: process.env.ROOMLOG_WEB_FOLDER ?? '../../dist/apps/web',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      // Keeps the schemas, and zod with them, out of a page that imports only a table from the contracts.
      treeshake: { moduleSideEffects: (id) => !id.includes('/libs/contracts/') },
      // What every page needs is one file, and not sixty.
      output: { codeSplitting: { groups: [{ name: 'first-page', tags: ['$initial'] }] } },
    },
  },
  server: { proxy: { '/api': 'http://127.0.0.1:3000' } },
});
