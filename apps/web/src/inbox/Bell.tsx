import { ActionIcon } from '@mantine/core';
import { IconBell } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Count } from '../shell/Count.js';
import classes from '../shell/Shell.module.css';
import { useUnread } from './unread.js';

export function Bell(): ReactNode {
  const count = useUnread()?.count ?? 0;
  return (
    <ActionIcon
      component={Link}
      to="/inbox"
      className={classes.bell}
      variant="subtle"
      color="gray"
      size="lg"
      aria-label={count > 0 ? t('Inbox, {{number}} unread', { number: count }) : t('Inbox')}
    >
      <IconBell size={20} />
      <Count count={count} aria-hidden />
    </ActionIcon>
  );
}
