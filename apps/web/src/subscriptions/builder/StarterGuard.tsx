import { Text } from '@mantine/core';
import { useBlocker, type ShouldBlockFn } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Question } from '../Question.js';

const starterIn = (search: object): unknown => Reflect.get(search, 'starter');

const shouldBlockFn: ShouldBlockFn = ({ current, next }) =>
  current.pathname === next.pathname && starterIn(current.search) !== starterIn(next.search);

/** Another starter replaces the form without leaving the page, so the user is asked first. */
export function StarterGuard(): ReactNode {
  const { status, proceed, reset } = useBlocker({ shouldBlockFn, withResolver: true, enableBeforeUnload: false });
  if (status !== 'blocked') return null;
  return (
    <Question title={t('Start again?')} answer={t('Start again')} grave busy={false} onYes={proceed} onClose={reset}>
      <Text size="sm">{t('What you changed in this subscription would be lost.')}</Text>
    </Question>
  );
}
