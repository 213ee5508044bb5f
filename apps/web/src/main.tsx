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
import { SCREEN_PATH } from './screens/paths.js';
import { colours, theme } from './shell/theme.js';

const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';
// Where the scroll lock of dialogs looks for it.
Object.assign(globalThis, { __webpack_nonce__: nonce });

await loadLanguage();
const isForGuests = location.pathname.startsWith(GUEST_PATH);
const isScreen = location.pathname.replace(/\/$/, '') === SCREEN_PATH;
const GuestPages = lazy(() => import('./guests/GuestPages.js'));
const Screen = lazy(() => import('./screens/Screen.js'));
// A guest's browser is given nothing to install or to keep, and a screen must not be installed as the desk's app.
if (isForGuests || isScreen) document.querySelector('link[rel=manifest]')?.remove();
else keepSweeping();
// Nobody stands at a screen to accept an offer.
if (!isForGuests) followReleases(isScreen ? () => location.reload() : undefined);

createRoot(document.querySelector('#app') as Element).render(
  <StrictMode>
    <MantineProvider theme={theme} cssVariablesResolver={colours} defaultColorScheme="auto" getStyleNonce={() => nonce}>
      <QueryClientProvider client={queryClient}>
        <Notifications position="top-right" limit={3} />
        {isForGuests ? <GuestPages /> : isScreen ? <Screen /> : <RouterProvider router={router} />}
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
