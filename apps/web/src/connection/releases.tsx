import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { t } from 'i18next';

const LOOK_EVERY = 60 * 60 * 1000;

/** It is only offered: a reload would lose what a clerk is typing. */
function offer(): void {
  notifications.show({
    id: 'release',
    title: t('A new version of Roomlog is ready'),
    autoClose: false,
    message: (
      <Button size="xs" mt={6} onClick={() => location.reload()}>
        {t('Reload')}
      </Button>
    ),
  });
}

async function isOutdated(): Promise<boolean> {
  const running = document.querySelector('script[type=module]')?.getAttribute('src') ?? '';
  return !(await (await fetch('/')).text()).includes(running);
}

/** Keeps a copy of the app for when its site is down, and looks for a new release, as a desk's tab stays open for weeks. */
export function followReleases(onNewer = offer): void {
  // Browsers have service workers only over https and on loopback.
  if (!import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  const { serviceWorker } = navigator;
  // Each of these fails while the site is down, and the next look makes up for it.
  const look = (): void =>
    void serviceWorker
      .register('/sw.js')
      .then((registration) => registration.update())
      .catch(() => {});
  serviceWorker.addEventListener(
    'controllerchange',
    () =>
      void isOutdated().then(
        (is) => is && onNewer(),
        () => {},
      ),
  );
  document.addEventListener('visibilitychange', () => document.hidden || look());
  setInterval(look, LOOK_EVERY);
  look();
}
