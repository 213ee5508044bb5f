import {
  ActionIcon,
  Avatar,
  Group,
  Menu,
  UnstyledButton,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { notifications } from '@mantine/notifications';
import {
  IconCalendarShare,
  IconListSearch,
  IconLogout,
  IconMoon,
  IconSettings,
  IconSun,
  IconUserCog,
} from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { explain, problemIn } from '../api/problem.js';
import { forgetAllBut } from '../offline/device.js';
import { useQueue } from '../queue/queue.js';
import { useUser } from '../session/session.js';
import { buildingPlaces } from './building-places.js';

/** The page says "signed out" only once that is so: the next person at the desk could reload it. */
async function signOut(): Promise<void> {
  // First, as whoever is offline leaves the desk all the same.
  forgetAllBut(undefined);
  try {
    await api('DELETE /sessions/current', {});
  } catch (error) {
    if (problemIn(error)?.status !== 401)
      return void notifications.show({ color: 'red', title: t('You are still signed in'), message: explain(error) });
  }
  // Afresh, as the address itself can name a customer.
  location.replace('/');
}

export function UserMenu(): ReactNode {
  const { name, maySomewhere } = useUser();
  const queued = useQueue().entries.length > 0;
  const { setColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme() === 'dark';
  return (
    <Group gap="xs" wrap="nowrap">
      <ActionIcon
        variant="subtle"
        color="gray"
        size="lg"
        aria-label={dark ? t('Use light colours') : t('Use dark colours')}
        onClick={() => setColorScheme(dark ? 'light' : 'dark')}
      >
        {dark ? <IconSun size={20} /> : <IconMoon size={20} />}
      </ActionIcon>
      <Menu position="bottom-end" width={220} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <UnstyledButton aria-label={t('Account of {{name}}', { name })}>
            <Avatar name={name} color="pine" size={36} aria-hidden />
          </UnstyledButton>
        </Menu.Target>
        <Menu.Dropdown>
          {buildingPlaces()
            .filter(({ needs }) => maySomewhere(needs))
            .map(({ to, label, icon: Picture }) => (
              <Menu.Item key={to} component={Link} to={to} hiddenFrom="sm" leftSection={<Picture size={16} />}>
                {label}
              </Menu.Item>
            ))}
          <Menu.Label>{name}</Menu.Label>
          <Menu.Item component={Link} to="/account" leftSection={<IconUserCog size={16} />}>
            {t('Mail and password')}
          </Menu.Item>
          {maySomewhere('view') && (
            <Menu.Item component={Link} to="/feeds" leftSection={<IconCalendarShare size={16} />}>
              {t('Calendar feeds')}
            </Menu.Item>
          )}
          {maySomewhere('manage') && (
            <Menu.Item component={Link} to="/audit" hiddenFrom="sm" leftSection={<IconListSearch size={16} />}>
              {t('Audit')}
            </Menu.Item>
          )}
          {maySomewhere('manage') && queued && (
            <Menu.Item component={Link} to="/admin" hiddenFrom="sm" leftSection={<IconSettings size={16} />}>
              {t('Admin')}
            </Menu.Item>
          )}
          <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => void signOut()}>
            {t('Sign out')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}
