import { ActionIcon, Tooltip } from '@mantine/core';
import type { RoomView } from '@roomlog/contracts';
import { IconCalendarShare } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';

export function FeedButton({ room }: { room: RoomView }): ReactNode {
  const label = t('Show {{name}} in my calendar', { name: room.name });
  const search = { hotel: room.hotelId, room: room.id };
  return (
    <Tooltip label={label}>
      <ActionIcon
        variant="default"
        size="input-sm"
        aria-label={label}
        renderRoot={(props) => <Link to="/feeds" search={search} {...props} />}
      >
        <IconCalendarShare size={18} />
      </ActionIcon>
    </Tooltip>
  );
}
