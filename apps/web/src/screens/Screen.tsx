import { Button, Center, Loader, Stack, Text, TextInput, Title } from '@mantine/core';
import { useDocumentTitle, useDocumentVisibility } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, useState, type FormEvent, type ReactNode } from 'react';
import { useStore } from '../connection/store.js';
import { Brand } from '../shell/Brand.js';
import { Failure } from '../shell/states.js';
import { formatClock, formatMoment, nowAt } from '../time/wall-clock.js';
import { DoorSign } from './DoorSign.js';
import { useLink, useSiteTime } from './follow.js';
import { Kiosk } from './Kiosk.js';
import { LobbyBoard } from './LobbyBoard.js';
import classes from './screen.module.css';
import { ask, memory, type Memory } from './tablet.js';

export default function Screen(): ReactNode {
  const kept = useStore(memory);
  const visibility = useDocumentVisibility();
  useDocumentTitle(t('Roomlog screen'));
  // Browsers allow it only over https, and take it back when the page is hidden.
  useEffect(() => {
    if (visibility === 'visible' && 'wakeLock' in navigator) navigator.wakeLock.request().catch(() => {});
  }, [visibility]);
  return kept ? <Paired key={kept.token} {...kept} /> : <Pairing />;
}

function Paired({ display, asOf }: Memory): ReactNode {
  const [link, now] = [useLink(), useSiteTime()];
  if (!display)
    return (
      <Center component="main" h="100dvh">
        <Loader aria-label={t('Loading')} role="status" />
      </Center>
    );
  const { hotel, door, lobby } = display;
  const isStale = link === 'lost' || link === 'cut-off';
  return (
    <div className={classes.screen}>
      <header>
        <h1>{door?.name ?? hotel.name}</h1>
        <time>{formatClock(nowAt(hotel.timeZone, now))}</time>
      </header>
      <div role="status" className={classes.stale}>
        {isStale &&
          (door || lobby) &&
          t('This may be out of date. Last news: {{time}}', { time: formatMoment(nowAt(hotel.timeZone, asOf ?? now)) })}
        {link === 'lost' && !door && !lobby && t('This kiosk has no connection. Please ask at the reception.')}
      </div>
      {door && <DoorSign door={door} now={now} link={link} timeZone={hotel.timeZone} />}
      {lobby && <LobbyBoard lobby={lobby} now={now} timeZone={hotel.timeZone} />}
      {display.kind === 'kiosk' && <Kiosk hotel={hotel.name} />}
    </div>
  );
}

function Pairing(): ReactNode {
  const [code, setCode] = useState('');
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => ask('POST /screens/pair', { body: { code } }),
    onSuccess: (paired) => memory.set(paired),
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    mutate();
  }
  return (
    <Center component="main" mih="100dvh" p="md">
      <form onSubmit={submit}>
        <Stack maw={380}>
          <Brand />
          <Title order={1}>{t('Pair this screen')}</Title>
          <Text c="dimmed">{t('A manager gets its code under Admin, Screens.')}</Text>
          <TextInput
            label={t('Code')}
            size="xl"
            required
            withAsterisk={false}
            autoFocus
            autoComplete="off"
            autoCapitalize="characters"
            spellCheck={false}
            maxLength={40}
            value={code}
            onChange={({ target }) => setCode(target.value)}
          />
          <Failure error={error} />
          <Button type="submit" size="lg" loading={isPending}>
            {t('Pair')}
          </Button>
        </Stack>
      </form>
    </Center>
  );
}
