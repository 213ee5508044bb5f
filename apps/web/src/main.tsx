import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/dates/styles.css';
import '@mantine/notifications/styles.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { lazy, StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/queries.js';
import { followReleases } from './connection/releases.js';
import { GUEST_PATH } from './guests/paths.js';
import { loadLanguage } from './language.js';
import { keepSweeping } from './offline/device.js';
import { router } from './router.js';
import { colours, theme } from './shell/theme.js';

const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';
// Where the scroll lock of dialogs looks for it.
Object.assign(globalThis, { __webpack_nonce__: nonce });

await loadLanguage();
const GuestPages = location.pathname.startsWith(GUEST_PATH) ? lazy(() => import('./guests/GuestPages.js')) : undefined;
// A guest's browser is given nothing to install or to keep.
if (GuestPages) document.querySelector('link[rel=manifest]')?.remove();
else {
  followReleases();
  keepSweeping();
}

createRoot(document.querySelector('#app') as Element).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={colours} defaultColorScheme="auto" getStyleNonce={() => nonce}>
      <QueryClientProvider client={queryClient}>
        <Notifications position="top-right" limit={3} />
        {GuestPages ? <GuestPages /> : <RouterProvider router={router} />}
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
