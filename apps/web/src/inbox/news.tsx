import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { NotificationView } from '@roomlog/contracts';
import type { LinkProps } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { api } from '../api/client.js';
import { useRoomNames } from '../rooms/room-names.js';
import { pageOf } from './building-stories.js';
import { storyOf, subjectOf, type Subject } from './story.js';
import { markOpened } from './unread.js';

const shown = new Set<string>();

function News({ item, subject, onOpen }: { item: NotificationView; subject: Subject; onOpen: () => void }): ReactNode {
  const { headline, place, details } = storyOf(item, subject, useRoomNames(subject.hotelId));
  return (
    <>
      <strong>{headline}</strong>
      {[place, ...details].map((line) => (
        <div key={line}>{line}</div>
      ))}
      <Button variant="default" size="xs" mt={6} onClick={onOpen}>
        {item.visit ? t('Open the visitors') : t('Open the booking')}
      </Button>
    </>
  );
}

/** It is the inbox's own item, so opening it reads it, and reading it anywhere takes it away. */
export function show(items: NotificationView[], open: (page: LinkProps) => void): void {
  for (const item of items) {
    const { id } = item;
    const subject = subjectOf(item);
    const page = pageOf(item);
    if (!subject || !page) continue;
    const onOpen = (): void => {
      notifications.hide(id);
      markOpened(id);
      open(page);
    };
    shown.add(id);
    notifications.show({
      id,
      color: 'orange',
      autoClose: false,
      onClose: () => shown.delete(id),
      message: <News item={item} subject={subject} onOpen={onOpen} />,
    });
  }
}

export async function withdrawRead(): Promise<void> {
  const ids = [...shown];
  if (ids.length === 0) return;
  const { items } = await api('GET /inbox', { query: { unread: 'true', limit: 100 } });
  for (const id of ids) if (!items.some((item) => item.id === id)) notifications.hide(id);
}
