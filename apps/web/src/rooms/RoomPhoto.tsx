import type { RoomView } from '@roomlog/contracts';
import { IconArmchair } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { API } from '../api/exchange.js';
import { currentSite } from '../connection/sites.js';
import classes from './rooms.module.css';

interface Props {
  room: Pick<RoomView, 'id' | 'name' | 'photos'>;
  /** The first, unless this names another. */
  photoId?: string;
  /** For those who are not signed in. */
  isPublic?: boolean;
}

/** Fills its parent's width. The placeholder also shows while a photo loads, and if it cannot. */
export function RoomPhoto({ room, photoId = room.photos[0], isPublic }: Props): ReactNode {
  const [failed, setFailed] = useState<string>();
  const url = photoId && `${currentSite()}${API}${isPublic ? '/public' : ''}/rooms/${room.id}/photos/${photoId}`;
  return (
    <div className={classes.photo}>
      <IconArmchair stroke={1} aria-hidden />
      {url && url !== failed && (
        <img
          src={url}
          alt={t('Photo of {{name}}', { name: room.name })}
          loading="lazy"
          onError={() => setFailed(url)}
        />
      )}
    </div>
  );
}
