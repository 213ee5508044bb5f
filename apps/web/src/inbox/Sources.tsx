import { Button } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Count } from '../shell/Count.js';
import classes from './inbox.module.css';
import { SubscriptionName } from './SubscriptionName.js';
import { OWN } from './unread.js';

const AT_FIRST = 8;

interface Props {
  /** Of what is unread, by subscription. */
  counts: Record<string, number>;
  chosen: string | undefined;
  onChoose: (subscriptionId: string | undefined) => void;
}

/** Narrows the inbox to one's own bookings, or to a subscription that has news. */
export function Sources({ counts, chosen, onChoose }: Props): ReactNode {
  const [room, setRoom] = useState(AT_FIRST);
  const busy = Object.keys(counts)
    .filter((id) => id !== OWN)
    .toSorted((a, b) => (counts[b] ?? 0) - (counts[a] ?? 0));
  const ids = [...new Set([undefined, OWN, ...busy.slice(0, room), chosen])];
  return (
    <div role="group" aria-label={t('From')} className={classes.sources}>
      {ids.map((id) => {
        const count = (id && counts[id]) || 0;
        return (
          <Button
            key={id ?? ''}
            variant={id === chosen ? 'light' : 'default'}
            size="xs"
            radius="xl"
            aria-pressed={id === chosen}
            rightSection={
              count > 0 && <Count count={count} role="img" aria-label={t('{{number}} unread', { number: count })} />
            }
            onClick={() => onChoose(id)}
          >
            <span className={classes.source}>
              {id === undefined ? t('Everything') : id === OWN ? t('Your bookings') : <SubscriptionName id={id} />}
            </span>
          </Button>
        );
      })}
      {busy.length > room && (
        <Button variant="subtle" size="xs" radius="xl" onClick={() => setRoom(room + 2 * AT_FIRST)}>
          {t('{{number}} more', { number: busy.length - room })}
        </Button>
      )}
    </div>
  );
}
