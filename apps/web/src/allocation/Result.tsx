import { Text } from '@mantine/core';
import type { Allocation } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Entry, Folds } from '../events/Folds.js';
import { peopleOf } from '../events/PartsByDay.js';
import type { Venues } from '../events/venues.js';
import { locale } from '../language.js';
import { Card } from '../shell/Card.js';
import { formatPeriod } from '../time/wall-clock.js';
import { countSessions } from './sessions.js';

const names = new Intl.Collator(locale, { numeric: true });

export function Result({ allocation, venues }: { allocation: Allocation; venues: Venues }): ReactNode {
  const { parts, unplaced, roomsUsed } = allocation;
  const { nameOf } = venues;
  const byRoom = [...parts.entries()].toSorted(
    ([, a], [, b]) => names.compare(nameOf(a.roomId), nameOf(b.roomId)) || Date.parse(a.start) - Date.parse(b.start),
  );
  const title = t('{{sessions}} in {{count}} rooms', {
    sessions: countSessions(parts.length),
    count: roomsUsed,
    defaultValue_one: '{{sessions}} in {{count}} room',
  });
  return (
    <>
      {unplaced.length > 0 && <Unplaced unplaced={unplaced} />}
      {parts.length > 0 && (
        <Card title={title} note={t('Nothing is booked or held yet.')}>
          <Folds items={byRoom} groupOf={([, { roomId }]) => roomId} headingOf={nameOf} countOf={countSessions}>
            {([place, part]) => (
              <Entry key={place} when={formatPeriod(part)} aside={peopleOf(part)}>
                <bdi>{part.title}</bdi>
              </Entry>
            )}
          </Folds>
        </Card>
      )}
    </>
  );
}

function causeOf(code: string): string {
  const causes: Record<string, string> = {
    'no-room-suits': t('No room suits'),
    'no-room-free': t('No room can be had'),
    'must-not-coincide': t('A speaker is busy'),
    'equipment-runs-out': t('Not enough equipment'),
  };
  return causes[code] ?? t('Too few rooms');
}

function Unplaced({ unplaced }: Pick<Allocation, 'unplaced'>): ReactNode {
  const title = t('{{count}} sessions have no place', {
    count: unplaced.length,
    defaultValue_one: '{{count}} session has no place',
  });
  return (
    <Card title={title} note={t('Change the sessions, the slots or the rooms, or book the event without these.')}>
      <Folds
        items={unplaced}
        groupOf={({ code }) => causeOf(code)}
        headingOf={(cause) => cause}
        countOf={countSessions}
      >
        {({ session, title: name, detail }) => (
          <Text key={session} component="li" size="sm" py={4} style={{ overflowWrap: 'anywhere' }}>
            <strong>{t('Session {{number}}: {{title}}', { number: session + 1, title: name })}</strong>
            <div>{detail}</div>
          </Text>
        )}
      </Folds>
    </Card>
  );
}
