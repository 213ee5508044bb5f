import { Checkbox, Stack, Text } from '@mantine/core';
import type { PeopleFound, UserView } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { nameOf } from '../../session/people.js';

type Entry = PeopleFound['customers'][number];

/** It outlasts a search, as a person's entries may take several to find. */
export interface Ticked {
  readonly customers: readonly Entry[];
  readonly user: UserView | undefined;
}

interface Props {
  found: PeopleFound | undefined;
  ticked: Ticked;
  onChange: (ticked: Ticked) => void;
}

export const lineOf = (...facts: (string | false | undefined)[]): string => facts.filter(Boolean).join(' · ');

/** A tick must not move its row. */
function withTicked<Item>(found: readonly Item[], ticked: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...ticked.filter((item) => !found.some((other) => keyOf(other) === keyOf(item))), ...found];
}

export function Entries({ found, ticked, onChange }: Props): ReactNode {
  const customers = withTicked(found?.customers ?? [], ticked.customers, ({ key }) => key);
  const users = withTicked(found?.users ?? [], ticked.user ? [ticked.user] : [], ({ id }) => id);
  function tick(entry: Entry, on: boolean): void {
    const others = ticked.customers.filter(({ key }) => key !== entry.key);
    onChange({ ...ticked, customers: on ? [...others, entry] : others });
  }
  return (
    <>
      <Text size="sm" c="dimmed" role="status" display={found ? undefined : 'none'}>
        {found && summaryOf(found)}
      </Text>
      <Ticks legend={t('As a customer')}>
        {customers.map((entry) => (
          <Checkbox
            key={entry.key}
            label={<bdi>{entry.name}</bdi>}
            description={lineOf(
              entry.phone,
              entry.email,
              entry.idNumber && t('ID {{number}}', { number: entry.idNumber }),
              entry.bookings > 0 &&
                t('{{count}} bookings', { count: entry.bookings, defaultValue_one: '{{count}} booking' }),
              entry.visits !== undefined &&
                t('{{count}} visits', { count: entry.visits, defaultValue_one: '{{count}} visit' }),
            )}
            checked={ticked.customers.some(({ key }) => key === entry.key)}
            onChange={({ target }) => tick(entry, target.checked)}
          />
        ))}
      </Ticks>
      <Ticks legend={users.length > 1 ? t('As a user (one at a time)') : t('As a user')}>
        {users.map((user) => (
          <Checkbox
            key={user.id}
            label={<bdi>{nameOf(user)}</bdi>}
            description={lineOf(user.username, user.email, user.retired && t('Retired'))}
            checked={ticked.user?.id === user.id}
            onChange={({ target }) => onChange({ ...ticked, user: target.checked ? user : undefined })}
          />
        ))}
      </Ticks>
    </>
  );
}

function summaryOf({ customers, users, more }: PeopleFound): string {
  const count = customers.length + users.length;
  if (more) return t('There are more than these. Add a word, or search by phone or email.');
  return count === 0
    ? t('Nobody matches your search.')
    : t('{{count}} entries found', { count, defaultValue_one: '{{count}} entry found' });
}

export function Ticks({ legend, children }: { legend: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <Stack role="group" aria-label={legend} gap="sm" style={{ overflowWrap: 'anywhere' }}>
      <Text size="sm" fw={600} aria-hidden>
        {legend}
      </Text>
      {children}
    </Stack>
  );
}
