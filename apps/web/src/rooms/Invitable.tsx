import { Code, Text } from '@mantine/core';
import type { RoomView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';

/** The address that books the room from a calendar. One click selects all of it. */
export function Invitable({ room: { address }, brief }: { room: RoomView; brief?: boolean }): ReactNode {
  if (!address) return null;
  return (
    <Text size={brief ? 'xs' : 'sm'} c="dimmed">
      {brief ? t('From your calendar, invite') : t('To book it from your own calendar, invite')}{' '}
      <Code c="var(--mantine-color-text)" style={{ userSelect: 'all', overflowWrap: 'anywhere' }}>
        {address}
      </Code>
    </Text>
  );
}
