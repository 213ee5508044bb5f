import { Button, Select, Stack, Text, Title } from '@mantine/core';
import { useDebouncedValue, useIdle } from '@mantine/hooks';
import type { Badge, KioskWalkIn, Person } from '@roomlog/contracts';
import { useMutation, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, useState, type ReactNode } from 'react';
import { newKey } from '../api/client.js';
import { Printout } from '../shell/Printout.js';
import { Failure } from '../shell/states.js';
import { Scanner } from '../visitors/Scanner.js';
import { VisitorBadge } from '../visitors/VisitorBadge.js';
import { useVisitorForm, VisitorFields } from '../visitors/VisitorFields.js';
import { ask } from './tablet.js';

/** What one visitor has typed or been shown must be gone before the next. */
const LEFT_AFTER = 45_000;
const DONE_FOR = 15_000;

type Errand = 'arrive' | 'walk-in' | 'leave';

export function Kiosk({ hotel }: { hotel: string }): ReactNode {
  const [errand, setErrand] = useState<Errand>();
  const choices: [Errand, string][] = [
    ['arrive', t('I have an invitation')],
    ['walk-in', t('I have no invitation')],
    ['leave', t('I am leaving')],
  ];
  return (
    <Stack component="main" w="100%" maw={640} m="auto" p="lg" gap="lg">
      {errand ? (
        <Visit errand={errand} hotel={hotel} onDone={() => setErrand(undefined)} />
      ) : (
        <>
          <Title order={2} fz={48} ta="center">
            {t('Welcome')}
          </Title>
          {choices.map(([each, label]) => (
            <Button
              key={each}
              size="xl"
              h={92}
              fz={28}
              variant={each === 'arrive' ? 'filled' : 'default'}
              onClick={() => setErrand(each)}
            >
              {label}
            </Button>
          ))}
        </>
      )}
    </Stack>
  );
}

function Visit({ errand, hotel, onDone }: { errand: Errand; hotel: string; onDone: () => void }): ReactNode {
  const {
    mutate,
    data: badge,
    error,
    isPending,
  } = useMutation({ mutationFn: (step: () => Promise<Badge>) => step(), gcTime: 0 });
  const isLeft = useIdle(badge ? DONE_FOR : LEFT_AFTER, { initialState: false, events: ['keydown', 'pointerdown'] });
  useEffect(() => {
    if (isLeft) onDone();
  }, [isLeft, onDone]);
  const scan = (pass: string): void =>
    mutate(() => ask(errand === 'leave' ? 'POST /screen/sign-out' : 'POST /screen/sign-in', { body: { pass } }));
  if (badge) return <Done badge={badge} hotel={hotel} hasLeft={errand === 'leave'} onDone={onDone} />;
  return (
    <>
      {errand === 'walk-in' ? (
        <WalkIn
          isPending={isPending}
          onSend={(body, key) => mutate(() => ask('POST /screen/walk-in', { body, key }))}
        />
      ) : (
        <>
          <Title order={2} fz={30}>
            {errand === 'leave' ? t('Show the code on your badge') : t('Show the code in your invitation')}
          </Title>
          <Scanner facing="user" onScan={scan} />
        </>
      )}
      <Failure error={error} />
      <Button size="lg" variant="default" onClick={onDone}>
        {t('Go back')}
      </Button>
    </>
  );
}

function WalkIn({
  isPending,
  onSend,
}: {
  isPending: boolean;
  onSend: (body: KioskWalkIn, key: string) => void;
}): ReactNode {
  const form = useVisitorForm();
  const [host, setHost] = useState<Person>();
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed, 200);
  // The same details, sent again after a silence, sign one visitor in.
  const [keys] = useState(new Map<string, string>());
  const { data } = useQuery({
    queryKey: ['hosts', q],
    queryFn: () => ask('GET /screen/hosts', { query: { q } }),
    gcTime: 0,
  });
  const hosts = [...(host ? [host] : []), ...(data?.items.filter(({ id }) => id !== host?.id) ?? [])];
  const send = form.onSubmit((visitor) => {
    const body = { visitor, hostId: host?.id };
    const key = keys.get(JSON.stringify(body)) ?? newKey();
    keys.set(JSON.stringify(body), key);
    onSend(body, key);
  });
  return (
    <form onSubmit={send}>
      <Stack>
        <Title order={2} fz={30}>
          {t('Tell us who you are')}
        </Title>
        <VisitorFields form={form} size="lg" />
        <Select
          label={t('Whom are you visiting?')}
          placeholder={t('The first letters of their name')}
          size="lg"
          searchable
          maxLength={100}
          filter={({ options }) => options}
          data={hosts.map(({ id, name }) => ({ value: id, label: name }))}
          value={host?.id ?? null}
          onSearchChange={setTyped}
          onChange={(chosen) => setHost(hosts.find(({ id }) => id === chosen))}
        />
        <Button type="submit" size="lg" loading={isPending}>
          {t('Sign in')}
        </Button>
      </Stack>
    </form>
  );
}

function Done({
  badge,
  hotel,
  hasLeft,
  onDone,
}: {
  badge: Badge;
  hotel: string;
  hasLeft: boolean;
  onDone: () => void;
}): ReactNode {
  const [printing, setPrinting] = useState(false);
  const { name, host } = badge;
  const card = <VisitorBadge badge={badge} hotel={hotel} />;
  return (
    <Stack align="center" ta="center">
      <Title order={2} fz={36}>
        {hasLeft ? t('Goodbye, {{name}}', { name }) : t('Welcome, {{name}}', { name })}
      </Title>
      <Text size="lg" role="status">
        {hasLeft
          ? t('You are signed out.')
          : host
            ? t('You are signed in, and we are telling {{name}}.', { name: host.name })
            : t('You are signed in.')}
      </Text>
      {!hasLeft && card}
      {!hasLeft && (
        <Button size="lg" fullWidth onClick={() => setPrinting(true)}>
          {t('Print my badge')}
        </Button>
      )}
      <Button size="lg" fullWidth variant="default" onClick={onDone}>
        {t('Done')}
      </Button>
      {printing && <Printout onDone={onDone}>{card}</Printout>}
    </Stack>
  );
}
