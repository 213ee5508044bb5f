import { Text } from '@mantine/core';
import type { Vacancy } from '@roomlog/contracts';
import { IconDoorOff } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotel } from '../hotels/hotels.js';
import { memberLimitsOf } from '../rules/limits.js';
import { useUser } from '../session/session.js';
import { Empty } from '../shell/states.js';
import { WatchButton } from '../subscriptions/WatchButton.js';

/** A search finds nothing for a member who is at a limit, however many rooms stand empty. */
export function NoneFree({ vacancy, mayWiden }: { vacancy: Vacancy; mayWiden: boolean }): ReactNode {
  const { id, policy } = useHotel();
  const { may, maySomewhere } = useUser();
  const mayBook = vacancy.hotelId ? may('book', id) : maySomewhere('book');
  const limits = may('serve', id) ? '' : memberLimitsOf(policy).join(' · ');
  const advice = [
    mayWiden
      ? t('Try another time, ask for less, or search the whole chain.')
      : t('Try another time, or ask for less.'),
    limits && t('You may also have reached a limit: {{limits}}.', { limits }),
  ];
  return (
    <Empty icon={IconDoorOff} title={t('No room is free for that')}>
      <Text c="dimmed" maw={420} mb="xs">
        {advice.filter(Boolean).join(' ')}
      </Text>
      {mayBook && (
        <WatchButton primary vacancy={vacancy} label={t('this search')} invitation={t('Tell me when it is free')} />
      )}
    </Empty>
  );
}
