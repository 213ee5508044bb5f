import type { VitePWAOptions } from 'vite-plugin-pwa';

declare const caches: { match(url: string, options: { ignoreSearch: boolean }): Promise<Response | undefined> };

/**
 * Its text is copied into the service worker, so it can use nothing around it. The site comes first, as its page has
 * the newest release, a fresh nonce and the present list of sites.
 */
async function pageOrItsCopy({ request }: { request: Request }): Promise<Response> {
  const fresh = await fetch(request, { signal: AbortSignal.timeout(4000) }).catch(() => Response.error());
  if (fresh.type !== 'error' && fresh.status < 500) return fresh;
  return (await caches.match('/index.html', { ignoreSearch: true })) ?? fresh;
}

export const pwa: Partial<VitePWAOptions> = {
  // The app registers the worker itself.
  injectRegister: false,
  includeManifestIcons: false,
  manifest: {
    id: '/',
    name: 'Roomlog',
    short_name: 'Roomlog',
    description: 'Meeting rooms, at every front desk.',
    theme_color: '#0f5e5b',
    background_color: '#f5f7f6',
    icons: [
      { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
      { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
      { src: 'icon-maskable.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
    ],
  },
  // Only the build's own files are kept. No route matches the API, so none of its answers is.
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,woff2}'],
    inlineWorkboxRuntime: true,
    skipWaiting: true,
    clientsClaim: true,
    directoryIndex: null,
    navigateFallback: null,
    runtimeCaching: [
      {
        urlPattern: ({ request, url }) => request.mode === 'navigate' && !/^\/(api|health)(\/|$)/.test(url.pathname),
        handler: pageOrItsCopy,
      },
    ],
  },
};
