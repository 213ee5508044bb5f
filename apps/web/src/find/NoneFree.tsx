import { IconDoorOff } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotel } from '../hotels/hotels.js';
import { memberLimitsOf } from '../rules/limits.js';
import { useUser } from '../session/session.js';
import { Empty } from '../shell/states.js';

/** A search finds nothing for a member who is at a limit, however many rooms stand empty. */
export function NoneFree({ mayWiden }: { mayWiden: boolean }): ReactNode {
  const { id, policy } = useHotel();
  const limits = useUser().may('serve', id) ? '' : memberLimitsOf(policy).join(' · ');
  const advice = [
    mayWiden
      ? t('Try another time, ask for less, or search the whole chain.')
      : t('Try another time, or ask for less.'),
    limits && t('You may also have reached a limit: {{limits}}.', { limits }),
  ];
  return (
    <Empty icon={IconDoorOff} title={t('No room is free for that')}>
      {advice.filter(Boolean).join(' ')}
    </Empty>
  );
}
