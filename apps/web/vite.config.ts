import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  // The site puts a fresh nonce in its place.
  html: { cspNonce: 'CSP_NONCE' },
  build: {
    outDir: process.env.ROOMLOG_WEB_FOLDER ?? '../../dist/apps/web',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // Keeps the schemas, and zod with them, out of a page that imports only a table from the contracts.
    rolldownOptions: { treeshake: { moduleSideEffects: (id) => !id.includes('/libs/contracts/') } },
  },
  server: { proxy: { '/api': 'http://127.0.0.1:3000' } },
});
