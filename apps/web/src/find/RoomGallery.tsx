import { Button } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { RoomPhoto } from '../rooms/RoomPhoto.js';

/** A room's photos, one after another. */
export function RoomGallery({ room, isPublic }: Omit<ComponentProps<typeof RoomPhoto>, 'photoId'>): ReactNode {
  const [clicks, setClicks] = useState(0);
  const total = room.photos.length;
  const shown = clicks % Math.max(1, total);
  return (
    <>
      <RoomPhoto room={room} photoId={room.photos[shown]} isPublic={isPublic} />
      {total > 1 && (
        <Button
          variant="default"
          size="compact-xs"
          pos="absolute"
          top={8}
          right={8}
          rightSection={<IconChevronRight size={14} />}
          onClick={() => setClicks(clicks + 1)}
        >
          {t('Photo {{number}} of {{total}}', { number: shown + 1, total })}
        </Button>
      )}
    </>
  );
}
